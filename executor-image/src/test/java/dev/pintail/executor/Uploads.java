package dev.pintail.executor;

import com.google.common.hash.Hashing;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.sdk.runtime.Step;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Puts steps and their classes where an executor finds them, as a client would. */
public final class Uploads {
    private final Path folder;
    private final Artifact jar;

    public Uploads(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.jar = jar("");
    }

    public Code code(Step step) {
        return code(step, jar);
    }

    public Code code(Step step, Artifact classes) {
        return new Code(object(step), List.of(classes), "test");
    }

    public Artifact object(Object value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
            out.flush();
            return store(bytes.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A jar of {@link Steps}, less its unshipped class. Jars with different labels are different artifacts. */
    public Artifact jar(String label) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream out = new JarOutputStream(bytes)) {
            out.setComment(label);
            for (Class<?> type : Steps.class.getNestMembers()) {
                String name = type.getName().replace('.', '/') + ".class";
                try (InputStream content = type.getResourceAsStream("/" + name)) {
                    if (!type.equals(Steps.Unshipped.class)) {
                        out.putNextEntry(new JarEntry(name));
                        content.transferTo(out);
                    }
                }
            }
        }
        return store(bytes.toByteArray());
    }

    private Artifact store(byte[] bytes) throws IOException {
        Artifact artifact = new Artifact(Hashing.sha256().hashBytes(bytes).toString());
        if (Files.notExists(folder.resolve(artifact.hash()))) {
            Files.write(folder.resolve(artifact.hash()), bytes);
        }
        return artifact;
    }
}
