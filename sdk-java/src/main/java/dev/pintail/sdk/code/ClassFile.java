package dev.pintail.sdk.code;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class as its loader now defines it. Names here are internal ones, such as {@code java/lang/String}. */
final class ClassFile {
    private final ClassNode node = new ClassNode();
    private final Set<String> references = new TreeSet<>();

    private ClassFile(byte[] bytes) {
        Remapper noter = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                references.add(name);
                return name;
            }
        };
        new ClassReader(bytes).accept(new ClassRemapper(node, noter), 0);
    }

    /** Looks with the loader of the neighbour. A class that was generated as the program ran may have no file. */
    static Optional<ClassFile> find(Class<?> neighbour, String name) {
        try (InputStream file = neighbour.getResourceAsStream("/" + name + ".class")) {
            return file == null ? Optional.empty() : Optional.of(new ClassFile(file.readAllBytes()));
        } catch (IOException e) {
            throw Content.unreadable(name, e);
        } catch (IllegalArgumentException e) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "The class " + name
                            + " was compiled for a newer Java than Pintail can run. Compile it with --release 25",
                    e);
        }
    }

    /** The class's parts, which may be changed. */
    ClassNode node() {
        return node;
    }

    /** Every class that it names. */
    Set<String> references() {
        return references;
    }

    Optional<MethodNode> method(String name, String descriptor) {
        return node.methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .findFirst();
    }

    byte[] bytes() {
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return writer.toByteArray();
    }
}
