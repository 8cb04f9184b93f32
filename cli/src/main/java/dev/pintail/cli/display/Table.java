package dev.pintail.cli.display;

import dev.pintail.cli.terminal.Output;
import dev.pintail.cli.terminal.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Prints rows in aligned columns, a page at a time, so that memory stays bounded. When a later page needs wider
 * columns, the header is printed again. No value is ever cut short.
 */
final class Table {
    private static final int PAGE_ROWS = 1000;
    private static final int PAGE_CHARACTERS = 1 << 20;
    /** A longer value overflows its column, so that it does not pad every other row. */
    private static final int WIDEST_COLUMN = 200;

    private final List<Column> columns;
    private final Output output;
    private final int[] widths;
    private final List<List<String>> page = new ArrayList<>();
    private long pageCharacters;
    private boolean headerDue = true;

    enum Alignment {
        LEFT,
        RIGHT
    }

    record Column(String name, Alignment alignment) {
        static Column left(String name) {
            return new Column(name, Alignment.LEFT);
        }

        static Column right(String name) {
            return new Column(name, Alignment.RIGHT);
        }
    }

    Table(List<Column> columns, Output output) {
        this.columns = columns;
        this.output = output;
        widths = new int[columns.size()];
        widenFor(header());
    }

    void add(List<String> row) {
        if (page.size() >= PAGE_ROWS || pageCharacters >= PAGE_CHARACTERS) {
            flush();
        }
        List<String> cells = row.stream().map(Text::printable).toList();
        widenFor(cells);
        page.add(cells);
        pageCharacters += cells.stream().mapToLong(String::length).sum();
    }

    /** Prints the rows that are still held. */
    void flush() {
        StringBuilder text = new StringBuilder();
        if (headerDue) {
            append(header(), text);
            text.append(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
            headerDue = false;
        }
        page.forEach(cells -> append(cells, text));
        page.clear();
        pageCharacters = 0;
        output.print(text.toString());
    }

    private List<String> header() {
        return columns.stream().map(column -> Text.printable(column.name())).toList();
    }

    private void widenFor(List<String> cells) {
        for (int column = 0; column < widths.length; column++) {
            int width = Math.min(Text.width(cells.get(column)), WIDEST_COLUMN);
            if (width > widths[column]) {
                widths[column] = width;
                headerDue = true;
            }
        }
    }

    private void append(List<String> cells, StringBuilder text) {
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            int padding = Math.max(0, widths[column] - Text.width(cell));
            text.append(column == 0 ? "" : " | ");
            if (columns.get(column).alignment() == Alignment.RIGHT) {
                text.repeat(' ', padding).append(cell);
            } else {
                text.append(cell).repeat(' ', column == widths.length - 1 ? 0 : padding);
            }
        }
        text.append('\n');
    }
}
