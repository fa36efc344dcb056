<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lacuna-workspace">
    <comment>Lacuna Workbench workspace</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="lacuna-workbench"/>
    <glob pattern="*.workbench"/>
  </mime-type>
  <mime-type type="application/x-tmx+xml">
    <comment>Translation memory</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
  <mime-type type="application/x-tbx+xml">
    <comment>Termbase</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tbx"/>
  </mime-type>
  <mime-type type="application/xliff+xml">
    <glob pattern="*.sdlxliff"/>
    <glob pattern="*.mqxliff"/>
  </mime-type>
</mime-info>
