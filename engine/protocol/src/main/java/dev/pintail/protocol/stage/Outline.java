package dev.pintail.protocol.stage;

import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.type.DataSize;
import java.util.List;

/**
 * What people are told of a stage. Nothing in it changes how the stage runs.
 *
 * @param origins where the user wrote what it does
 * @param tables what it reads of each table
 * @param taskInputs the bytes that each task is given, of tables and of other stages; empty if they are not known
 */
public record Outline(List<Origin> origins, List<TableInput> tables, List<DataSize> taskInputs) {
    public static final Outline NONE = new Outline(List.of(), List.of(), List.of());
}
