package dev.pintail.controlplane.result;

import dev.pintail.protocol.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Names for the keys of a JSON object, where a repeated key would lose a value. */
final class DistinctNames {
    private DistinctNames() {}

    /** A repeat takes the first of the suffixes {@code _2}, {@code _3} and so on that gives a name no field has. */
    static List<String> of(List<Field> fields) {
        Set<String> taken = fields.stream().map(Field::name).collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            if (!seen.add(name)) {
                for (int suffix = 2; !taken.add(name); suffix++) {
                    name = field.name() + "_" + suffix;
                }
            }
            names.add(name);
        }
        return names;
    }
}
