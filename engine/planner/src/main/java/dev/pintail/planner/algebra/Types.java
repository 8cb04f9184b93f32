package dev.pintail.planner.algebra;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Carries Spark's types through Calcite. All but boolean are opaque to it, so it cannot coerce or fold a value by its
 * own rules.
 */
public final class Types {
    static final RelDataTypeFactory FACTORY = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT) {
        // The analyser has already given the inputs of a set operation the same types.
        @Override
        public RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
            return types.getFirst();
        }
    };

    private static final RelDataType BOOLEAN =
            FACTORY.createTypeWithNullability(FACTORY.createSqlType(SqlTypeName.BOOLEAN), true);

    private Types() {}

    public static DataType of(RexNode expression) {
        return of(expression.getType());
    }

    public static List<DataType> of(RelNode relation) {
        return relation.getRowType().getFieldList().stream()
                .map(field -> of(field.getType()))
                .toList();
    }

    private static DataType of(RelDataType type) {
        return type instanceof Opaque opaque ? opaque.type : Primitive.BOOLEAN;
    }

    static RelDataType toCalcite(DataType type) {
        return type == Primitive.BOOLEAN ? BOOLEAN : new Opaque(type);
    }

    static RelDataType row(List<DataType> types) {
        return FACTORY.createStructType(
                types.stream().map(Types::toCalcite).toList(),
                IntStream.range(0, types.size()).mapToObj(KernelSql::column).toList());
    }

    private static final class Opaque extends RelDataTypeImpl {
        private final DataType type;

        Opaque(DataType type) {
            this.type = type;
            computeDigest();
        }

        @Override
        public boolean isNullable() {
            return true;
        }

        @Override
        public SqlTypeName getSqlTypeName() {
            return SqlTypeName.OTHER;
        }

        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            text.append(type.typeName());
        }
    }
}
