package dev.pintail.protocol.catalog;

import java.util.List;

/**
 * A function that is written in SQL.
 *
 * @param sql the statement that created it
 * @param timeZone the one that its session had then
 * @param path the schemas, each with its catalogue, in which its body looks for names. With none, it looks where its caller does
 */
public record FunctionDefinition(String sql, String timeZone, List<List<String>> path) {}
