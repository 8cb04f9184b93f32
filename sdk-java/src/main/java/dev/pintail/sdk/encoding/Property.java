package dev.pintail.sdk.encoding;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A component of a record, or a property of a bean.
 *
 * @param setter null in a record
 */
record Property(String name, Method getter, @Nullable Method setter) {
    private static final Set<String> SERIALISATION_HOOKS =
            Set.of("writeObject", "readObject", "writeReplace", "readResolve", "writeExternal");
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\P{Ll}.*)");

    static List<Property> ofRecord(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .map(component -> new Property(component.getName(), component.getAccessor(), null))
                .toList();
    }

    /** A bean's pairs of getter and setter, by name. There are none if they might not carry all of its state. */
    static List<Property> ofBean(Class<?> type) {
        List<Method> methods = lineage(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .filter(method ->
                        !method.isSynthetic() && (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
                .toList();
        Map<String, Property> properties = new TreeMap<>();
        for (Method getter : methods) {
            Matcher name = GETTER.matcher(getter.getName());
            if (getter.getParameterCount() == 0 && name.matches()) {
                methods.stream()
                        .filter(setter -> setter.getName().equals("set" + name.group(1))
                                && List.of(setter.getParameterTypes()).equals(List.of(getter.getReturnType())))
                        .map(setter -> new Property(decapitalise(name.group(1)), getter, setter))
                        .forEach(property -> properties.putIfAbsent(property.name(), property));
            }
        }
        long fields = lineage(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
                .count();
        boolean extendsTheJdk = lineage(type).anyMatch(owner -> owner.getName().startsWith("java."));
        boolean serialisesItself = lineage(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .anyMatch(method -> SERIALISATION_HOOKS.contains(method.getName()));
        return extendsTheJdk || serialisesItself || properties.size() < fields
                ? List.of()
                : List.copyOf(properties.values());
    }

    Type type() {
        return getter.getGenericReturnType();
    }

    Class<?> raw() {
        return getter.getReturnType();
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, owner -> owner != Object.class, Class::getSuperclass);
    }

    /** As JavaBeans does, leaves an initialism such as URL alone. */
    private static String decapitalise(String name) {
        return name.length() > 1 && Character.isUpperCase(name.charAt(1))
                ? name
                : Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
