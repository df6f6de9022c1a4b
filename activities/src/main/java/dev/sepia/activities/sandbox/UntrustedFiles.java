package dev.sepia.activities.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** File operations for places where a module may have put links, pipes or read-only folders. None follows a link. */
public final class UntrustedFiles {
    static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    /** Unlike a walk in Java, rm copes with any depth and with a folder that turns into a link under it. */
    private static final String REMOVE = "rm -rf -- \"$0\" || { chmod -R u+rwx \"$0\"; rm -rf -- \"$0\"; }";

    private UntrustedFiles() {}

    /** The entries of a folder in order, or none if there is no such folder. */
    public static List<Path> list(Path folder) {
        if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Removes a file, a link or a whole tree, if it is there. */
    public static void delete(Path path) {
        try {
            if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
                Files.deleteIfExists(path);
                return;
            }
            Process removal = new ProcessBuilder("/bin/sh", "-c", REMOVE, path.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (removal.onExit().join().exitValue() != 0) {
                throw new IOException("Cannot delete " + path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes a new file, for the owner alone, in place of whatever is there. */
    public static void write(Path file, byte[] content) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.getParent()), OWNER_ONLY);
            delete(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.write(file, content, WRITE, NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void write(Path file, String content) {
        write(file, content.getBytes(StandardCharsets.UTF_8));
    }

    /** Whether the path exists and, with every link followed, lies in the folder. Only for a tree that is at rest. */
    public static boolean staysInside(Path path, Path folder) {
        try {
            return path.toRealPath().startsWith(folder);
        } catch (IOException _) {
            return false;
        }
    }

    /**
     * Copies a regular file to a safe place, even while a module is changing it.
     *
     * @return false if there is no regular file of at most {@code limit} bytes
     */
    public static boolean copyOut(Path file, Path target, long limit) {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return false;
        }
        // Should it have become a pipe just now, opening it only for reading would block.
        try (FileChannel channel = FileChannel.open(file, READ, WRITE, NOFOLLOW_LINKS)) {
            long size = channel.size();
            if (size > limit) {
                return false;
            }
            InputStream content = ByteStreams.limit(Channels.newInputStream(channel), size);
            Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING);
            return true;
        } catch (FileSystemException e) {
            if (target.toString().equals(e.getFile())) {
                throw new UncheckedIOException(e);
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
