// Prints the sources and targets that OmegaT's own readers find in each file, for other_tools.py.

import java.io.*;
import java.util.*;
import org.omegat.core.Core;
import org.omegat.core.data.*;
import org.omegat.gui.glossary.*;
import org.omegat.util.*;

public class OmegaTReads {
    public static void main(String[] arguments) throws Exception {
        RuntimePreferences.setConfigDir(arguments[0]);
        ProjectProperties project = ProjectFileStorage.loadProjectProperties(new File(arguments[1]));
        Core.setProject(new NotLoadedProject() {
            public ProjectProperties getProjectProperties() { return project; }
        });
        for (String name : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            File file = new File(name);
            try (PrintStream out = new PrintStream(name + ".read", "UTF-8")) {
                if (name.endsWith(".tmx")) {
                    for (PrepareTMXEntry entry : new ExternalTMX(project, file, true, false).getEntries())
                        out.print(entry.source + "\1" + entry.translation + "\2");
                    continue;
                }
                for (GlossaryEntry entry : name.endsWith(".tbx") ? GlossaryReaderTBX.read(file, false)
                        : name.endsWith(".csv") ? GlossaryReaderCSV.read(file, false) : GlossaryReaderTSV.read(file, false))
                    out.print(entry.getSrcText() + "\1" + entry.getLocText() + "\2");
            }
        }
    }
}
