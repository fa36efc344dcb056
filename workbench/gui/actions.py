"""Every action, in one table. The menus, the command palette, remapping and the page of keys all come from it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from workbench.gui import reviewing
from workbench.gui.wording import tr
from workbench.model import Status

if TYPE_CHECKING:
    from workbench.gui.views.alignment import AlignmentTab
    from workbench.gui.views.queue import QueueTab
    from workbench.gui.window import Window

EDITOR, ALIGNMENT, REVIEW = "editor", "alignment", "review"
_ALIGNMENT_KEYS = {
    "align-merge": "Ctrl+J",
    "align-split": "Ctrl+T",
    "align-source-up": "Ctrl+Up",
    "align-source-down": "Ctrl+Down",
    "align-target-up": "Alt+Up",
    "align-target-down": "Alt+Down",
    "align-undo": "Ctrl+Z",
}
_REVIEW_KEYS = {
    "queue-forbid": "Ctrl+Shift+D",
    "queue-edit": "F2",
    "queue-merge": "Ctrl+M",
    "queue-defer": "Ctrl+L",
    "queue-undo": "Ctrl+Z",
}
"""The window hands "confirm" and "drop" on to both tabs."""


class Action(NamedTuple):
    id: str
    title: str
    menu: str
    """"File/Workspace" is a submenu. One with no menu is reached by its keys or the palette."""
    keys: str
    """Alternatives are separated by "; ". Input methods own Ctrl+Space, Shift+Space, Ctrl+. and Ctrl+Shift+F."""
    handler: Callable[[], object]
    place: str = ""
    """Where it works: in the EDITOR with a document open, in one tab, or else everywhere."""

    def may_clash_with(self, place: str) -> bool:
        """Actions of different places may have the same keys."""
        return not (self.place and place) or self.place == place


def _of_tab(tab: "AlignmentTab | QueueTab", place: str, keys: dict[str, str]) -> list[Action]:
    """The tab has each one's title and handler, for its buttons."""
    return [
        Action(id, f"{tab.accessibleName()}: {title}", "", keys[id], handler, place)
        for id, (title, handler) in tab.edits.items()
        if id in keys
    ]


def table(w: "Window") -> list[list[Action]]:
    """In groups, which the menus separate."""
    files, view, session, spaces, looks = w.files, w.translate, w.session, w.workspaces, w.appearance
    do, edit = view.commands, partial(Action, place=EDITOR)
    file, segment, help, show = tr("File"), tr("Segment"), tr("Translation"), tr("View")
    editing, workspace, panes = tr("Edit"), f"{file}/{tr('Workspace')}", f"{show}/{tr('Panes')}"
    drafts, machine = view.drafts, f"{help}/{tr('Machine drafts')}"
    matches, words = f"{help}/{tr('Memory')}", f"{help}/{tr('Candidates')}"
    return [
        [
            Action("open", tr("Open a document…"), file, "Ctrl+O", files.add_documents),
            Action("paste-text", tr("Paste text…"), file, "Ctrl+N", files.paste_text),
            Action("documents", tr("Switch document"), file, "Ctrl+P", w.top.documents.showPopup),
            edit("revise", tr("Update the source file…"), file, "", files.revise),
            edit("remove-document", tr("Remove this document…"), file, "", files.remove_document),
        ],
        [
            Action("import-memory", tr("Import a memory…"), file, "", files.import_memories),
            Action("import-glossary", tr("Import a glossary…"), file, "", files.import_glossaries),
        ],
        [
            edit("export", tr("Export the translation…"), file, "Ctrl+S", files.export_document),
            Action("export-glossary", tr("Export the glossary…"), file, "Ctrl+Shift+S", files.export_glossary),
            Action("export-memory", tr("Export the memories…"), file, "", files.export_memory),
            edit("report", tr("Report on cultural vacancies…"), file, "", files.export_report),
        ],
        [
            edit("send-review", tr("Send for review…"), file, "", partial(reviewing.send, w, session)),
            edit("take-review", tr("Take in a review…"), file, "", partial(reviewing.receive, w, session)),
        ],
        [
            Action("new-workspace", tr("New workspace…"), workspace, "", spaces.new),
            Action("open-workspace", tr("Open a workspace…"), workspace, "", spaces.choose),
            Action("restore", tr("Restore a backup…"), workspace, "", spaces.restore),
            Action("turn", tr("Change direction"), file, "", session.turn),
            Action("quit", tr("Quit"), file, "Ctrl+Q", w.close),
        ],
        [
            edit("undo", tr("Undo"), editing, "Ctrl+Z", do.undo),
            edit("redo", tr("Redo"), editing, "Ctrl+Y; Ctrl+Shift+Z", do.redo),
        ],
        [
            edit("find", tr("Find and filter"), editing, "Ctrl+F", view.find_bar.open),
            edit("replace", tr("Replace"), editing, "Ctrl+H", partial(view.find_bar.open, True)),
            edit("go", tr("Go to segment…"), editing, "Ctrl+L", do.go_to),
        ],
        [
            edit("bold", tr("Bold"), editing, "Ctrl+B", partial(do.format, "bold")),
            edit("italic", tr("Italic"), editing, "Ctrl+I", partial(do.format, "italic")),
            edit("underline", tr("Underline"), editing, "Ctrl+U", partial(do.format, "underline")),
            edit("next-code", tr("Place the source's next formatting or link"), editing, "F9", do.next_code),
            edit("copy-source", tr("Copy source"), editing, "Ctrl+Ins", do.copy_source),
        ],
        [
            edit("spelling", tr("Correct spelling"), editing, "F7", do.correct_spelling),
            Action("spelling-file", tr("Add a Hunspell dictionary…"), editing, "", files.import_spelling),
            Action("preferences", tr("Preferences…"), editing, "Ctrl+,", looks.edit),
        ],
        [
            Action("confirm", tr("Confirm and go on"), segment, "Ctrl+Return; Ctrl+Enter", w.confirm),
            edit("unfinished", tr("Next unconfirmed segment"), segment, "Ctrl+PgDown", do.next_unfinished),
            edit("review", tr("Mark as reviewed"), segment, "Ctrl+Shift+Return", partial(do.mark, Status.REVIEWED)),
            edit("unconfirm", tr("Back to draft"), segment, "", partial(do.mark, Status.DRAFT)),
            edit("lock", tr("Lock or unlock"), segment, "Ctrl+Shift+L", do.toggle_lock),
            edit("comment", tr("Comments and history"), segment, "Ctrl+Shift+M", partial(view.focus_pane, view.notes)),
        ],
        [
            edit("split", tr("Split before the highlighted word"), segment, "Ctrl+T", do.split),
            edit("join", tr("Join with the next"), segment, "Ctrl+J", lambda: session.change(lambda e, n: e.join(n))),
            edit("rewrite", tr("Rewrite the paragraph as a whole"), segment, "Ctrl+R", do.rewrite),
            edit("earlier", tr("Move earlier in the translation"), segment, "Ctrl+Shift+Up", partial(do.move, -1)),
            edit("later", tr("Move later in the translation"), segment, "Ctrl+Shift+Down", partial(do.move, 1)),
            edit("omit", tr("Leave out…"), segment, "Ctrl+Shift+O", do.omit),
        ],
        [
            edit("match", tr("Insert the highlighted match"), matches, "Ctrl+M", view.memory.insert),
            edit("next-match", tr("Next match"), matches, "Ctrl+Down", partial(view.memory.step, 1)),
            edit("previous-match", tr("Previous match"), matches, "Ctrl+Up", partial(view.memory.step, -1)),
            edit("frame", tr("Insert a frame's translation"), matches, "Alt+P", view.memory.frames.offer),
            edit("concordance", tr("Concordance"), help, "Ctrl+K; F3", view.search),
            *(
                edit(f"match-{n}", tr("Insert match {}", n), "", f"Ctrl+{n}", partial(view.memory.insert, n - 1))
                for n in range(1, 10)
            ),
        ],
        [
            edit("next-word", tr("Next source word"), words, "Alt+Right", partial(view.assistant.step, 1)),
            edit("previous-word", tr("Previous source word"), words, "Alt+Left", partial(view.assistant.step, -1)),
            edit(
                "longer", tr("Select more of the source"), words, "Alt+Shift+Right", partial(view.assistant.extend, 1)
            ),
            edit(
                "shorter", tr("Select less of the source"), words, "Alt+Shift+Left", partial(view.assistant.extend, -1)
            ),
            edit("next-candidate", tr("Next candidate"), words, "Alt+Down", partial(view.candidates.step, 1)),
            edit("previous-candidate", tr("Previous candidate"), words, "Alt+Up", partial(view.candidates.step, -1)),
            edit("rank", tr("Change the ranking"), words, "Alt+R", view.candidates.rank_by),
            edit("field", tr("Field of this document…"), words, "", w.status.field.choose),
            edit("look-up", tr("Look up a word"), help, "F2", view.look_up),
            edit("keep", tr("Add the candidate to the glossary"), help, "Ctrl+G", view.candidates.add_to_glossary),
            Action("add-term", tr("Add term…"), help, "Ctrl+E", view.add_term),
            Action("drop", tr("Remove the selected entries"), "", "Ctrl+D", w.drop),
            *(
                edit(
                    f"candidate-{n}",
                    tr("Insert candidate {}", n),
                    "",
                    f"Alt+{n}",
                    partial(view.candidates.insert, n - 1),
                )
                for n in range(1, 10)
            ),
        ],
        [
            edit("rendering", tr("Insert the vacancy's rendering"), help, "F4", view.vacancies.insert),
            edit("renderings", tr("Choose another rendering"), help, "Shift+F4", view.vacancies.offer),
            edit("annotate", tr("Mark a vacancy…"), help, "Ctrl+Shift+V", view.vacancies.annotate),
        ],
        [
            edit("draft", tr("Draft or complete this segment"), machine, "Alt+D", drafts.segment),
            edit("drafts", tr("Choose among drafts…"), machine, "Alt+Shift+D", drafts.alternatives),
            edit("draft-document", tr("Draft the empty segments"), machine, "Ctrl+Shift+D", drafts.document),
            edit("propose", tr("Ask my model for renderings…"), machine, "Ctrl+Shift+F4", drafts.renderings),
            edit("adapt", tr("Ask my model to rewrite the paragraph…"), machine, "Ctrl+Shift+R", drafts.rewrite),
            Action("engine", tr("Choose the engine…"), machine, "", drafts.choose_engine),
            Action("endpoint", tr("Set up my language model…"), machine, "", drafts.set_up),
        ],
        [
            edit("check", tr("Run the checks"), help, "F8", view.checks.run),
            edit("fix", tr("Fix the finding"), help, "Shift+F8", partial(view.checks.act, True)),
            edit("dismiss", tr("Dismiss the finding"), help, "Ctrl+F8", partial(view.checks.act, False)),
            edit("pretranslate", tr("Pre-translate exact matches"), help, "Ctrl+Shift+T", files.pretranslate),
            edit("analyse", tr("Analyse and count…"), help, "", files.analyse),
        ],
        [
            Action("palette", tr("Commands…"), show, "Ctrl+Shift+P", w.commands.palette),
            Action("translate", tr("Translate"), show, "Ctrl+F1", partial(w.show_view, 0)),
            Action("terms", tr("Terms"), show, "Ctrl+F2", partial(w.show_view, 1)),
            Action("corpora", tr("Corpora"), show, "Ctrl+F3", partial(w.show_view, 2)),
        ],
        [
            edit("preview", tr("Preview"), show, "F5", partial(view.toggle_pane, view.preview)),
            edit("next-pane", tr("Next pane"), show, "F6", view.next_pane),
            Action("back", tr("Back to the editor"), "", "Esc", w.escape),
            *(
                Action(f"pane-{p.objectName()}", p.windowTitle(), panes, "", partial(view.toggle_pane, p))
                for p in (view.candidates, view.memory, view.vacancies)
            ),
            Action("reset-panes", tr("Reset the layout"), panes, "", view.reset_layout),
        ],
        [
            Action("zoom-in", tr("Larger text"), show, "Ctrl+=; Ctrl++", partial(looks.zoom, 10)),
            Action("zoom-out", tr("Smaller text"), show, "Ctrl+-", partial(looks.zoom, -10)),
            Action("zoom-reset", tr("Normal text size"), show, "Ctrl+0", partial(looks.zoom, 0)),
            Action("theme", tr("Light or dark"), show, "", looks.toggle_theme),
        ],
        [
            Action("keys", tr("Keyboard shortcuts…"), tr("Help"), "F1", w.commands.edit_keys),
            Action("about", tr("About Lacuna Workbench"), tr("Help"), "", w.about),
        ],
        _of_tab(w.corpora.alignment, ALIGNMENT, _ALIGNMENT_KEYS),
        _of_tab(w.terms.queue, REVIEW, _REVIEW_KEYS),
    ]
