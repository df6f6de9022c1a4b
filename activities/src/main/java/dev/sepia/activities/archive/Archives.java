package dev.sepia.activities.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.sepia.core.error.ErrorCode;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.springframework.util.FileSystemUtils;
import org.springframework.util.StreamUtils;

/** Gzipped tar archives in which equal names, contents, modes and links give equal bytes. Streams are left open. */
public final class Archives {
    static final long MAX_BYTES = 2L << 30;
    static final int MAX_ENTRIES = 200_000;
    private static final int BUFFER_BYTES = 64 << 10;

    private Archives() {}

    /**
     * Packs files, directories and links; sockets, pipes and devices are skipped.
     *
     * @param include is given paths relative to the directory; a directory that it rejects is skipped whole
     */
    public static void pack(Path directory, Predicate<Path> include, OutputStream out) throws IOException {
        GzipParameters fastest = new GzipParameters();
        fastest.setCompressionLevel(Deflater.BEST_SPEED);
        fastest.setBufferSize(BUFFER_BYTES);
        var gzip = new GzipCompressorOutputStream(StreamUtils.nonClosing(out), fastest);
        try (var tar = new TarArchiveOutputStream(new BufferedOutputStream(gzip, BUFFER_BYTES), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            Tally tally = new Tally();
            Deque<Path> pending = new ArrayDeque<>();
            pushChildren(directory, pending);
            while (!pending.isEmpty()) {
                Path file = pending.pop();
                Path relative = directory.relativize(file);
                if (include.test(relative)) {
                    var attributes = Files.readAttributes(file, PosixFileAttributes.class, NOFOLLOW_LINKS);
                    if (!attributes.isOther()) {
                        write(tar, tally.counted(entryFor(file, nameOf(relative), attributes)), file);
                    }
                    if (attributes.isDirectory()) {
                        pushChildren(file, pending);
                    }
                }
            }
        }
    }

    /** Unpacks over whatever the directory holds: an entry replaces what has its name, and directories are merged. */
    public static void unpack(InputStream in, Path directory) throws IOException {
        Path root = Files.createDirectories(directory).toRealPath();
        var gzip = new GZIPInputStream(StreamUtils.nonClosing(in), BUFFER_BYTES);
        try (var tar = new TarArchiveInputStream(gzip, UTF_8.name())) {
            Tally tally = new Tally();
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                extract(tar, tally.counted(entry), placeOf(entry.getName(), root));
            }
            // Reading to the end verifies the checksum.
            gzip.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static void pushChildren(Path directory, Deque<Path> pending) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            children.sorted(Comparator.reverseOrder()).forEachOrdered(pending::push);
        }
    }

    private static TarArchiveEntry entryFor(Path file, String name, PosixFileAttributes attributes) throws IOException {
        TarArchiveEntry entry = attributes.isSymbolicLink()
                ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK)
                : new TarArchiveEntry(attributes.isDirectory() ? name + "/" : name);
        if (attributes.isSymbolicLink()) {
            entry.setLinkName(Files.readSymbolicLink(file).toString());
        }
        entry.setSize(attributes.isRegularFile() ? attributes.size() : 0);
        entry.setMode(
                attributes.permissions().stream().mapToInt(Archives::bitOf).sum());
        entry.setLastModifiedTime(FileTime.fromMillis(0));
        return entry;
    }

    private static void write(TarArchiveOutputStream tar, TarArchiveEntry entry, Path file) throws IOException {
        tar.putArchiveEntry(entry);
        if (entry.getSize() > 0) {
            try (InputStream content = Files.newInputStream(file, NOFOLLOW_LINKS)) {
                content.transferTo(tar);
            }
        }
        tar.closeArchiveEntry();
    }

    private static void extract(TarArchiveInputStream tar, TarArchiveEntry entry, Path file) throws IOException {
        if (entry.isSymbolicLink()) {
            clear(file);
            Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
        } else if (entry.isDirectory()) {
            if (!Files.isDirectory(file, NOFOLLOW_LINKS)) {
                clear(file);
                Files.createDirectory(file);
            }
            // The owner keeps full access, or the directory could be neither filled nor removed.
            setMode(file, entry.getMode() | 0700);
        } else if (entry.getLinkFlag() == TarConstants.LF_NORMAL) {
            clear(file);
            try (OutputStream content = Files.newOutputStream(file, CREATE_NEW)) {
                tar.transferTo(content);
            }
            setMode(file, entry.getMode());
        }
    }

    /** Every directory precedes its content in an archive, so the parent exists, and no link may lead to it. */
    private static Path placeOf(String name, Path root) throws IOException {
        Path file = root.resolve(name).normalize();
        Path parent = file.getParent();
        if (parent == null
                || !parent.startsWith(root)
                || !Files.isDirectory(parent)
                || !parent.toRealPath().equals(parent)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "unsafe_archive", "The archive's entry " + name + " is not inside one of its directories.");
        }
        return file;
    }

    private static void clear(Path file) throws IOException {
        if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
            FileSystemUtils.deleteRecursively(file);
        } else {
            Files.deleteIfExists(file);
        }
    }

    /** A name that the JVM cannot decode would come back as a different name. */
    private static String nameOf(Path relative) {
        String name = relative.toString();
        if (name.contains("\uFFFD")) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "unreadable_file_name",
                    "The name " + name + " cannot be stored. File names must be UTF-8, and the worker must run in a"
                            + " UTF-8 locale, such as LC_ALL=C.UTF-8.");
        }
        return name;
    }

    private static void setMode(Path file, int mode) throws IOException {
        Set<PosixFilePermission> permissions = EnumSet.allOf(PosixFilePermission.class);
        permissions.removeIf(permission -> (mode & bitOf(permission)) == 0);
        Files.setPosixFilePermissions(file, permissions);
    }

    private static int bitOf(PosixFilePermission permission) {
        return switch (permission) {
            case OWNER_READ -> 0400;
            case OWNER_WRITE -> 0200;
            case OWNER_EXECUTE -> 0100;
            case GROUP_READ -> 040;
            case GROUP_WRITE -> 020;
            case GROUP_EXECUTE -> 010;
            case OTHERS_READ -> 04;
            case OTHERS_WRITE -> 02;
            case OTHERS_EXECUTE -> 01;
        };
    }

    private static final class Tally {
        private long bytes;
        private int entries;

        TarArchiveEntry counted(TarArchiveEntry entry) {
            if (++entries > MAX_ENTRIES || entry.getSize() > MAX_BYTES - bytes) {
                throw ErrorCode.RESOURCE_EXHAUSTED.exception(
                        "archive_too_large",
                        "The files exceed the limit of 2 GiB or 200,000 entries at " + entry.getName()
                                + ". Keep large files outside the module's directory.");
            }
            bytes += entry.getSize();
            return entry;
        }
    }
}
