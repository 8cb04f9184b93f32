package dev.pintail.planner.sql;

import com.google.common.primitives.Ints;
import dev.pintail.protocol.catalog.PartitionField;
import dev.pintail.protocol.catalog.PartitionField.Transform;
import dev.pintail.protocol.catalog.TableColumn;
import dev.pintail.protocol.catalog.TableDefinition;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ApplyTransformContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColDefinitionOptionContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.ColTypeContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CommentSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.CreateTableClausesContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.IdentityTransformContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionColumnContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionFieldContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionSpecContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionTransformContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.PartitionValContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.QualifiedNameContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableElementContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableElementListContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TableProviderContext;
import org.apache.spark.sql.catalyst.parser.SqlBaseParser.TransformArgumentContext;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that define a table, and those that name its partitions. */
record TableClauses(Words words) {
    private static final Map<String, Transform> TRANSFORMS = Map.ofEntries(
            Map.entry("identity", Transform.IDENTITY),
            Map.entry("bucket", Transform.BUCKET),
            Map.entry("truncate", Transform.TRUNCATE),
            Map.entry("year", Transform.YEARS),
            Map.entry("years", Transform.YEARS),
            Map.entry("month", Transform.MONTHS),
            Map.entry("months", Transform.MONTHS),
            Map.entry("day", Transform.DAYS),
            Map.entry("days", Transform.DAYS),
            Map.entry("date", Transform.DAYS),
            Map.entry("hour", Transform.HOURS),
            Map.entry("hours", Transform.HOURS),
            Map.entry("date_hour", Transform.HOURS));

    /** Its columns are those that are written out, in that order, and have not been checked. */
    TableDefinition definition(
            @Nullable TableElementListContext elements,
            @Nullable TableProviderContext provider,
            CreateTableClausesContext clauses) {
        Grammar.refuseAny(
                clauses.skewSpec(0),
                clauses.clusterBySpec(0),
                clauses.bucketSpec(0),
                clauses.rowFormat(0),
                clauses.createFileFormat(0),
                clauses.locationSpec(0),
                clauses.collationSpec(0),
                clauses.options);
        if (Stream.of(clauses.partitionFieldList(), clauses.commentSpec(), clauses.propertyList())
                .anyMatch(repeated -> repeated.size() > 1)) {
            throw new PintailException(ErrorCode.SYNTAX_ERROR, "A clause of the table is given twice");
        }
        List<TableColumn> columns = new ArrayList<>();
        if (elements != null) {
            elements.tableElement().forEach(element -> columns.add(column(element)));
        }
        List<PartitionField> partitioning = new ArrayList<>();
        for (PartitionFieldContext level :
                clauses.partitioning == null ? List.<PartitionFieldContext>of() : clauses.partitioning.fields) {
            if (level instanceof PartitionColumnContext declared) {
                columns.add(column(declared.colType()));
                partitioning.add(PartitionField.identity(columns.getLast().name()));
            } else {
                partitioning.add(level((PartitionTransformContext) level));
            }
        }
        Map<String, String> properties = new TreeMap<>(words.properties(clauses.tableProps));
        clauses.commentSpec().forEach(comment -> properties.put("comment", words.string(comment.stringLit())));
        return new TableDefinition(
                columns, partitioning, provider == null ? "parquet" : FileSyntax.format(provider), properties);
    }

    /** The columns that a {@code PARTITION} clause gives values, which Spark takes as text. */
    Map<String, @Nullable String> partition(@Nullable PartitionSpecContext clause, TableDefinition table) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        Set<String> named = new HashSet<>();
        for (PartitionValContext given : clause == null ? List.<PartitionValContext>of() : clause.partitionVal()) {
            String column = Words.identifier(given.identifier());
            if (given.DEFAULT() != null || !table.isPartitionedBy(column) || !named.add(Words.lowerCase(column))) {
                throw new PintailException(
                        ErrorCode.INVALID_QUERY,
                        "PARTITION must name partition columns, each once and not as DEFAULT, unlike "
                                + given.getText());
            }
            if (given.constant() != null) {
                values.put(column, text(given));
            }
        }
        return values;
    }

    @Nullable
    String comment(@Nullable CommentSpecContext comment) {
        return comment == null ? null : words.string(comment.stringLit());
    }

    private @Nullable String text(PartitionValContext given) {
        if (LiteralSyntax.literal(given.constant(), words) instanceof Expression.Literal(DataType type, String value)
                && type != Primitive.BINARY
                && IntervalFields.of(type).isEmpty()) {
            return value;
        }
        throw Grammar.unsupported(given);
    }

    private TableColumn column(TableElementContext element) {
        Grammar.refuseAny(element.tableConstraintDefinition());
        ColDefinitionContext column = element.colDefinition();
        boolean required = false;
        String comment = null;
        for (ColDefinitionOptionContext option : column.colDefinitionOption()) {
            Grammar.refuseAny(
                    option.defaultExpression(), option.generationExpression(), option.columnConstraintDefinition());
            required |= option.NULL() != null;
            comment = option.commentSpec() == null ? comment : comment(option.commentSpec());
        }
        return new TableColumn(Words.identifier(column.colName), TypeSyntax.type(column.dataType()), required, comment);
    }

    private TableColumn column(ColTypeContext column) {
        return new TableColumn(
                Words.identifier(column.colName),
                TypeSyntax.type(column.dataType()),
                column.NULL() != null,
                comment(column.commentSpec()));
    }

    private static PartitionField level(PartitionTransformContext level) {
        if (level.transform() instanceof IdentityTransformContext identity) {
            return PartitionField.identity(name(identity.qualifiedName()));
        }
        ApplyTransformContext call = (ApplyTransformContext) level.transform();
        Transform transform = TRANSFORMS.get(Words.lowerCase(Words.identifier(call.transformName)));
        List<QualifiedNameContext> columns = call.argument.stream()
                .map(TransformArgumentContext::qualifiedName)
                .filter(Objects::nonNull)
                .toList();
        List<Integer> widths = call.argument.stream()
                .map(argument -> Ints.tryParse(argument.getText()))
                .filter(width -> width != null && width > 0)
                .toList();
        int needed = transform == Transform.BUCKET || transform == Transform.TRUNCATE ? 1 : 0;
        if (transform == null || columns.size() != 1 || widths.size() != needed || call.argument.size() != 1 + needed) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "Cannot partition by " + call.getText()
                            + ". Use a column, bucket(N, column), truncate(N, column), or years, months, days or hours of a column");
        }
        return new PartitionField(transform, name(columns.getFirst()), widths.isEmpty() ? 0 : widths.getFirst());
    }

    private static String name(QualifiedNameContext column) {
        if (column.identifier().size() > 1) {
            throw Grammar.unsupported(column);
        }
        return Words.identifier(column.identifier(0));
    }
}
