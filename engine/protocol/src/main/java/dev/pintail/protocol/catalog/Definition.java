package dev.pintail.protocol.catalog;

import java.util.List;
import java.util.Map;

/** What the catalogue says of a name that can stand in {@code FROM}. */
public sealed interface Definition permits TableDefinition, FolderDefinition, ViewDefinition {
    List<TableColumn> columns();

    /** With the comment, if there is one. */
    Map<String, String> properties();

    Definition withProperties(Map<String, String> others);
}
