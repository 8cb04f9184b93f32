package dev.pintail.e2e.golden;

import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The positions of right queries, with a line for each file: {@code postgreSQL/int4 1-17 19 21-40}. */
final class RightList {
    private final Map<String, RangeSet<Integer>> files = new TreeMap<>();

    private RightList() {}

    /** The list that is checked in. */
    static RightList recorded() {
        RightList list = new RightList();
        for (String line : Listing.lines("right.txt")) {
            String[] fields = line.split(" ", -1);
            for (String span : Arrays.asList(fields).subList(1, fields.length)) {
                String[] ends = span.split("-", -1);
                list.add(fields[0], Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]));
            }
        }
        return list;
    }

    static RightList of(Stream<GoldenQuery> queries) {
        RightList list = new RightList();
        queries.forEach(query -> list.add(query.file(), query.position(), query.position()));
        return list;
    }

    boolean contains(GoldenQuery query) {
        RangeSet<Integer> positions = files.get(query.file());
        return positions != null && positions.contains(query.position());
    }

    List<String> lines() {
        return files.entrySet().stream()
                .map(file -> file.getValue().asRanges().stream()
                        .map(RightList::span)
                        .collect(Collectors.joining(" ", file.getKey() + " ", "")))
                .toList();
    }

    private void add(String file, int first, int last) {
        files.computeIfAbsent(file, name -> TreeRangeSet.create())
                .add(Range.closed(first, last).canonical(DiscreteDomain.integers()));
    }

    private static String span(Range<Integer> positions) {
        int first = positions.lowerEndpoint();
        int last = positions.upperEndpoint() - 1;
        return first == last ? String.valueOf(first) : first + "-" + last;
    }
}
