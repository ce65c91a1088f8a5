<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.signalbox.Signalbox</id>
  <name>Signalbox</name>
  <summary>A desktop window on GitHub Actions</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Signalbox joins what a repository's workflow files say should happen with what GitHub says did happen.
      It needs no server and no change to the workflows.
    </p>
    <ul>
      <li>Draws pipelines and matrix grids, and opens a log at the cause of its failure</li>
      <li>Says whether a release candidate can ship, and what blocks it</li>
      <li>Tells a faulty runner from faulty code, with evidence</li>
      <li>Edits matrix axes, changing only the bytes that must change</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.signalbox.Signalbox.desktop</launchable>
  <provides>
    <binary>signalbox</binary>
    <binary>signalbox-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2027-01-02"/>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
