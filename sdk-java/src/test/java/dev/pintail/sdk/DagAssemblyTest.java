package dev.pintail.sdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DagAssemblyTest {
    private static final List<Field> SCHEMA = List.of(new Field("id", Primitive.BIGINT));

    private final List<Lineage> kept = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private final Caches caches = new Caches(this::keep, dropped::add);
    private final Lineage base = lineage(new Operator.Read(Source.at("base")));

    @Test
    void aLoopThatCachesSendsNoMoreAsItGoesOn() {
        Lineage current = base;
        List<Integer> sizes = new ArrayList<>();
        for (int round = 0; round < 100; round++) {
            Lineage left = lineage(new Operator.Alias(current.id(), "a", List.of()), current);
            Expression condition = Expressions.call("=", List.of(Expressions.named("a.id"), idOf(base)));
            Operator join =
                    new Operator.Join(left.id(), base.id(), Operator.JoinType.INNER, condition, List.of(), false);
            Lineage joined = lineage(join, left, base);
            current = lineage(new Operator.Select(joined.id(), List.of(idOf(base)), List.of(), null), joined);
            caches.add(current);
            sizes.add(DagAssembly.forJob(List.of(current), caches).size());
            caches.fill(List.of(current));
        }

        assertThat(sizes.subList(1, 100)).containsOnly(5);
    }

    @Test
    void aCacheIsOpenedForAReaderThatNamesItsAncestor() {
        Lineage aliased = lineage(new Operator.Alias(base.id(), "a", List.of()), base);
        Lineage cached = filter(aliased, Expressions.named("id"));
        caches.add(cached);
        caches.fill(List.of(cached));

        for (Expression named : List.of(idOf(base), Expressions.named("A.id"), Expressions.sql("`a` . id > 1"))) {
            assertThat(DagAssembly.forJob(List.of(filter(cached, named)), caches))
                    .map(Node::id)
                    .contains(base.id());
        }
        for (Expression named : List.of(idOf(cached), Expressions.named("id"), Expressions.named("address.city"))) {
            assertThat(DagAssembly.forJob(List.of(filter(cached, named)), caches))
                    .hasSize(2);
        }
    }

    @Test
    void cachesAreFilledOnceEarliestFirstAndDroppedOnce() {
        Lineage later = filter(base, idOf(base));
        caches.add(later);
        caches.add(base);

        caches.fill(List.of(later));
        caches.fill(List.of(later, base));
        caches.remove(base);
        caches.remove(base);

        assertThat(kept).containsExactly(base, later);
        assertThat(dropped).containsExactly("job" + base.id());
    }

    @Test
    void aVeryLongLineageNeedsNoStack() {
        Lineage current = base;
        for (int step = 0; step < 50_000; step++) {
            current = filter(current, idOf(current));
        }
        caches.fill(List.of(current));

        assertThat(DagAssembly.forJob(List.of(current), caches)).hasSize(50_001);
    }

    @Test
    void analysisDoesNotOpenFilesWhoseColumnsAreKnown() {
        assertThat(DagAssembly.forAnalysis(base, caches).get(0).operator()).isInstanceOf(Operator.Read.class);

        base.schema(() -> SCHEMA);

        assertThat(DagAssembly.forAnalysis(filter(base, idOf(base)), caches))
                .map(Node::operator)
                .noneMatch(Operator.Read.class::isInstance);
    }

    private Source keep(Lineage lineage) {
        kept.add(lineage);
        return Source.kept("job" + lineage.id(), SCHEMA);
    }

    private static Expression idOf(Lineage lineage) {
        return new Expression.NodeColumn(lineage.id(), 0, "id");
    }

    private static Lineage filter(Lineage input, Expression condition) {
        return lineage(new Operator.Filter(input.id(), condition), input);
    }

    private static Lineage lineage(Operator operator, Lineage... inputs) {
        return new Lineage(operator, List.of(inputs), new Origin("App.java", 1, 0));
    }
}
