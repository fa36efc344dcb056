; Inno Setup 6.3 or later. build.py passes Version and Bundle. This recipe has never been run.

[Setup]
AppId=lacuna-workbench
AppName=Lacuna Workbench
AppVersion={#Version}
DefaultDirName={autopf}\Lacuna Workbench
DisableProgramGroupPage=yes
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
ChangesAssociations=yes
UninstallDisplayIcon={app}\lacuna-workbench.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Lacuna Workbench"; Filename: "{app}\lacuna-workbench.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\LacunaWorkbench.File"; ValueType: string; ValueData: "Lacuna Workbench file"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\LacunaWorkbench.File\DefaultIcon"; ValueType: string; ValueData: "{app}\lacuna-workbench.exe,0"
Root: HKA; Subkey: "Software\Classes\LacunaWorkbench.File\shell\open\command"; ValueType: string; ValueData: """{app}\lacuna-workbench.exe"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.workbench"; ValueType: string; ValueData: "LacunaWorkbench.File"; Flags: uninsdeletekey
; The others only gain an entry under "Open with".
#define OpenWith(Extension) \
  'Root: HKA; Subkey: "Software\Classes\.' + Extension + '\OpenWithProgids"; ValueType: string; ' + \
  'ValueName: "LacunaWorkbench.File"; ValueData: ""; Flags: uninsdeletevalue'
#emit OpenWith("docx")
#emit OpenWith("pptx")
#emit OpenWith("xlsx")
#emit OpenWith("xlf")
#emit OpenWith("xliff")
#emit OpenWith("sdlxliff")
#emit OpenWith("tmx")
#emit OpenWith("tbx")

[Run]
Filename: "{app}\lacuna-workbench.exe"; Description: "Open Lacuna Workbench"; Flags: nowait postinstall skipifsilent
