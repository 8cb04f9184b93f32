package dev.pintail.sdk.code;

import java.util.Set;

/**
 * The code that a serialised value needs.
 *
 * @param lambdas the methods that its lambdas and method references call
 */
record Mentions(Set<Class<?>> classes, Set<MethodName> lambdas) {
    /** A method, as a class file names it. */
    record MethodName(String owner, String name, String descriptor) {}
}
