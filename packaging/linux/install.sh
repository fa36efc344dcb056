#!/bin/sh
# Installs Lacuna Workbench for this user, or with --uninstall removes it. Workspaces and backups are never touched.
set -eu
name=lacuna-workbench
here=$(dirname "$(readlink -f "$0")")
place=$HOME/.local/lib/$name bin=$HOME/.local/bin share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/$name.desktop types=$share/mime/packages/$name.xml
icon=$share/icons/hicolor/scalable/apps/$name.svg

case ${1-} in
"")
  [ -x "$here/workbench" ] || { echo "Run the install.sh of a built bundle." >&2; exit 1; }
  mkdir -p "${place%/*}" "$bin" "${entry%/*}" "${types%/*}" "${icon%/*}"
  if [ "$here" != "$(readlink -f "$place")" ]; then
    rm -rf "$place.new"
    cp -R "$here" "$place.new"
    rm -rf "$place"
    mv "$place.new" "$place"
  fi
  if [ -e "$bin/workbench" ] && [ "$(readlink "$bin/workbench")" != "$place/workbench" ]; then
    echo "$bin/workbench is another program, and stays. This one's command is $place/workbench."
  else
    ln -sf "$place/workbench" "$bin/workbench"
  fi
  quoted=$(printf %s "$place/$name" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
  { grep -v ^Exec= "$place/desktop/$name.desktop"; printf 'Exec="%s" %%F\n' "$quoted"; } >"$entry"
  cp "$place/desktop/$name.xml" "$types"
  cp "$place/desktop/$name.svg" "$icon"
  echo "Lacuna Workbench is in your menu. To remove it: $place/install.sh --uninstall"
  ;;
--uninstall)
  [ "$(readlink "$bin/workbench")" != "$place/workbench" ] || rm "$bin/workbench"
  rm -rf "$place" "$entry" "$types" "$icon"
  echo "Lacuna Workbench is removed. Your work stays in $share/$name."
  ;;
*)
  echo "Usage: install.sh [--uninstall]" >&2
  exit 2
  ;;
esac
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
