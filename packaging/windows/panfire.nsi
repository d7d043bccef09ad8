; Installs for one user, with no administrator. build.py defines VERSION, PROGRAM (the frozen folder), ICON and OUTPUT.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include FileFunc.nsh

!define WINDOW "$INSTDIR\panfire-window.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Panfire"

Name "Panfire"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Panfire"
BrandingText "Panfire ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Panfire"
VIAddVersionKey FileDescription "Panfire installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT License"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Panfire will be removed. Your campaigns, backups and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer wrote, in case someone keeps a campaign beside it.
!macro RemoveProgram
  ClearErrors
  Delete "${WINDOW}"
  Delete "$INSTDIR\panfire.exe"
  ${If} ${Errors}
    Abort "Panfire is running. Close it and try again."
  ${EndIf}
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Panfire.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.panfire" "" "Panfire.Campaign"
  WriteRegStr HKCU "${CLASSES}\Panfire.Campaign" "" "Panfire campaign"
  WriteRegStr HKCU "${CLASSES}\Panfire.Campaign\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Panfire.Campaign\shell\open\command" "" '"${WINDOW}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Panfire"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Panfire.lnk"
  DeleteRegKey HKCU "${CLASSES}\.panfire"
  DeleteRegKey HKCU "${CLASSES}\Panfire.Campaign"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${RefreshShellIcons}
SectionEnd
