package dev.pintail.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.trino.tpch.TpchTable;
import org.junit.jupiter.api.Test;

class TextTableTest {
    @Test
    void declaresTheColumnsOfTheSpecification() {
        assertThat(new TextTable(TpchTable.ORDERS, 1).columns())
                .isEqualTo(
                        "o_orderkey BIGINT, o_custkey BIGINT, o_orderstatus STRING, o_totalprice DECIMAL(15,2), o_orderdate DATE, "
                                + "o_orderpriority STRING, o_clerk STRING, o_shippriority INT, o_comment STRING");
    }

    @Test
    void cutsOnlyLargeTablesIntoChunks() {
        assertThat(new TextTable(TpchTable.LINE_ITEM, 10).chunks()).isEqualTo(8);
        assertThat(new TextTable(TpchTable.NATION, 10).chunks()).isOne();
    }
}
