package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.type.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalArithmeticTest {
    private static final int TYPE_PAIRS = 120;

    @ParameterizedTest
    @CsvSource({"+, try_add", "-, try_subtract", "*, try_multiply", "/, try_divide", "%, try_mod"})
    void agreesWithBigDecimalAtEveryWidth(String operator, String tryName) throws SQLException {
        Random random = new Random(operator.hashCode());
        for (int i = 0; i < TYPE_PAIRS; i++) {
            DecimalSample left = DecimalSample.draw(random);
            DecimalSample right = DecimalSample.draw(random);
            Value strict = Value.call(operator, left.column("a"), right.column("b"));
            List<String> expected = IntStream.range(0, DecimalSample.ROWS)
                    .mapToObj(row -> exact(
                            operator, left.values().get(row), right.values().get(row)))
                    .map(exact -> DecimalSample.fitted(exact, strict.type()))
                    .toList();
            String description = left + operator + right + ": " + strict.sql();

            Value lenient = Value.call(tryName, left.column("a"), right.column("b"));
            assertThat(Kernel.show(lenient, rows(left, right, _ -> true)))
                    .as(description)
                    .isEqualTo(expected);

            List<String> fitting = expected.stream().filter(Objects::nonNull).toList();
            if (!fitting.isEmpty()) {
                assertThat(Kernel.show(strict, rows(left, right, row -> expected.get(row) != null)))
                        .as(description)
                        .isEqualTo(fitting);
                assertThat(fitting)
                        .as(description)
                        .allMatch(text -> new BigDecimal(text).precision()
                                <= strict.term().digits());
            }
            if (expected.contains(null)) {
                assertThatThrownBy(
                                () -> Kernel.show(strict, rows(left, right, row -> row == expected.indexOf(null))),
                                description)
                        .hasMessageMatching("(?is).*(overflow|out of range|could not cast).*");
            }
        }
    }

    @Test
    void staysIn64BitsWhileTheDigitsFit() throws SQLException {
        DecimalType money = new DecimalType(15, 2);
        Value one = Value.literal(1, INT);
        Value rate = Value.column("a", money).withDigits(2);
        Value discounted = Value.call("*", Value.column("a", money).withDigits(8), Value.call("-", one, rate));
        Value charge = Value.call("*", discounted, Value.call("+", one, rate));

        assertThat(charge.type()).isEqualTo(new DecimalType(38, 6));
        assertThat(charge.sql()).doesNotContain("CAST(a");
        assertThat(Kernel.column("SELECT typeof(" + charge.sql() + ") FROM " + Kernel.rows(money, List.of("0.05"))))
                .containsExactly("DECIMAL(18,6)");
    }

    private static BigDecimal exact(String operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(right, 60, RoundingMode.DOWN);
            default -> left.remainder(right);
        };
    }

    private static String rows(DecimalSample left, DecimalSample right, IntPredicate wanted) {
        return IntStream.range(0, DecimalSample.ROWS)
                .filter(wanted)
                .mapToObj(row -> "(" + left.sql(row) + ", " + right.sql(row) + ")")
                .collect(Collectors.joining(", ", "(VALUES ", ") t(a, b)"));
    }
}
