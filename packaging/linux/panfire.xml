<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-panfire">
    <comment>Panfire campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="panfire"/>
    <glob pattern="*.panfire"/>
  </mime-type>
</mime-info>
