package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.stream.Stream;

/** The ways in which tests look at a folder. */
record Looks(Storage storage) {
    /** The rows that our own readers find at a path in a table. */
    List<String> read(Location table, Location path) {
        return Write.rows(table, new DataFiles(storage).at(path).files());
    }

    List<String> read(Location table) {
        return read(table, table);
    }

    /** The rows that another engine finds. */
    List<String> listed(Location table) {
        return Write.rows(table, Tree.list(storage, table).data());
    }

    /** The files and folders that commits have left. */
    List<String> traces(Location table) {
        Tree tree = Tree.list(storage, table);
        return Stream.concat(tree.files().stream().map(StoredFile::location), tree.others().stream())
                .map(tree::nameOf)
                .filter(name -> name.contains("pintail"))
                .toList();
    }

    /** Puts a job's rows in place with no commit. */
    List<String> put(Write write, String job) {
        write.rows(job).forEach(row -> storage.write(write.folder().child(row + "-a0.csv"), new byte[1]));
        return write.rows(job);
    }
}
