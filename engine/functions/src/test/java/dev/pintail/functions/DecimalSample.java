package dev.pintail.functions;

import static dev.pintail.protocol.type.DecimalType.MAX_PRECISION;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A random decimal column: its Spark type, a bound on its digits, and a kernel type that holds those. */
record DecimalSample(DecimalType type, int digits, DecimalType held, List<BigDecimal> values) {
    static final int ROWS = 12;

    static DecimalSample draw(Random random) {
        DecimalType type = type(random);
        int digits = random.nextBoolean() ? type.precision() : random.nextInt(1, type.precision() + 1);
        int held = random.nextInt(Math.max(digits, type.scale()), MAX_PRECISION + 1);
        List<BigDecimal> values = Stream.generate(() -> new BigDecimal(unscaled(random, digits), type.scale()))
                .map(value -> random.nextBoolean() ? value : value.negate())
                .limit(ROWS)
                .toList();
        return new DecimalSample(
                type, digits, new DecimalType(random.nextBoolean() ? type.precision() : held, type.scale()), values);
    }

    static DecimalType type(Random random) {
        int precision = random.nextInt(4) == 0 ? MAX_PRECISION : random.nextInt(1, random.nextBoolean() ? 20 : 39);
        return new DecimalType(precision, random.nextInt(0, precision + 1));
    }

    /** What Spark's cast makes of an exact value: its text, or null if it overflows. */
    static String fitted(BigDecimal exact, DataType to) {
        DecimalType type = (DecimalType) to;
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.precision() > type.precision() ? null : rounded.toPlainString();
    }

    Value column(String name) {
        return Value.column(name, type).withDigits(digits);
    }

    String sql(int row) {
        return KernelSql.cast("'" + values.get(row).toPlainString() + "'", held);
    }

    String rows() {
        return Kernel.rows(held, values.stream().map(BigDecimal::toPlainString).toList());
    }

    /** Favours the values at which carries and ties happen. None is zero. */
    private static BigInteger unscaled(Random random, int digits) {
        BigInteger power = BigInteger.TEN.pow(random.nextInt(digits));
        BigInteger greatest = BigInteger.TEN.pow(digits).subtract(BigInteger.ONE);
        return switch (random.nextInt(5)) {
            case 0 -> greatest;
            case 1 -> power.multiply(BigInteger.valueOf(random.nextInt(1, 10)));
            case 2 -> new BigInteger(130, random).mod(power).add(BigInteger.ONE);
            default -> new BigInteger(130, random).mod(greatest).add(BigInteger.ONE);
        };
    }
}
