package dev.sepia.activities.archive;

import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.activities.fixtures.Programs;
import dev.sepia.core.error.SepiaException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchivesTest {
    @TempDir
    Path source;

    @TempDir
    Path target;

    @TempDir
    Path outside;

    @Test
    void keepsContentModesLinksAndEmptyDirectories() throws IOException {
        String longName = "directory/".repeat(20) + "file\\with a backslash";
        write(source, longName, "deep");
        Files.setPosixFilePermissions(write(source, "run.sh", "true"), fromString("rwxr-x---"));
        Files.createDirectory(source.resolve("empty"));
        Files.createSymbolicLink(source.resolve("link"), Path.of(longName));

        unpack(pack());

        assertThat(target.resolve("link")).isSymbolicLink().hasContent("deep");
        assertThat(Files.getPosixFilePermissions(target.resolve("run.sh"))).isEqualTo(fromString("rwxr-x---"));
        assertThat(target.resolve("empty")).isEmptyDirectory();
    }

    @Test
    void equalFilesGiveEqualBytes() throws IOException {
        write(source, "b".repeat(150), "2");
        write(source, "a/c", "1");
        byte[] first = pack();
        Files.delete(source.resolve("b".repeat(150)));
        Files.setLastModifiedTime(write(source, "b".repeat(150), "2"), FileTime.fromMillis(1_000_000));

        assertThat(pack()).isEqualTo(first);
    }

    @Test
    void skipsPipesExcludedDirectoriesAndWhatLinksPointTo() throws IOException {
        Programs.run(source, "mkfifo", "pipe");
        write(source, "cache/provider", "large");
        Path secret = write(outside, "secret", "secret");
        Files.createSymbolicLink(source.resolve("link"), outside);
        var archive = new ByteArrayOutputStream();
        Archives.pack(source, path -> !path.equals(Path.of("cache")), archive);
        Files.delete(secret);

        unpack(archive.toByteArray());

        assertThat(target.toFile().list()).containsExactly("link");
        assertThat(target.resolve("link")).isSymbolicLink().isEmptyDirectory();
    }

    @Test
    void replacesWhatIsInTheWayWithoutWritingThroughIt() throws IOException {
        List.of("file", "directory/file", "was-directory").forEach(name -> write(source, name, "new"));
        Files.createSymbolicLink(target.resolve("file"), write(outside, "file", "old"));
        Files.createSymbolicLink(target.resolve("directory"), outside);
        Files.createSymbolicLink(
                Files.createDirectory(target.resolve("was-directory")).resolve("link"), outside);

        unpack(pack());

        assertThat(Stream.of("file", "directory/file", "was-directory").map(target::resolve))
                .allSatisfy(file -> assertThat(file).hasContent("new"));
        assertThat(outside.resolve("file")).hasContent("old");
    }

    @Test
    void refusesEntriesThatLeaveTheDirectory() throws IOException {
        for (String name : List.of("link/file", target.relativize(outside) + "/file", outside + "/file", "./")) {
            var archive = new ByteArrayOutputStream();
            try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(archive))) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
                var link = new TarArchiveEntry("link", TarConstants.LF_SYMLINK);
                link.setLinkName(outside.toString());
                for (TarArchiveEntry entry : List.of(link, new TarArchiveEntry(name, true))) {
                    tar.putArchiveEntry(entry);
                    tar.closeArchiveEntry();
                }
            }

            assertThatThrownBy(() -> unpack(archive.toByteArray())).hasMessageContaining("is not inside");
            assertThat(outside).isEmptyDirectory();
        }
    }

    @Test
    void noticesATruncatedArchive() throws IOException {
        write(source, "file", "content");
        byte[] archive = pack();

        assertThatThrownBy(() -> unpack(Arrays.copyOf(archive, archive.length - 4)))
                .isInstanceOf(IOException.class);
    }

    @Test
    void refusesTooMuchWithoutReadingIt() throws IOException {
        try (var sparse = new RandomAccessFile(source.resolve("huge").toFile(), "rw")) {
            sparse.setLength(Archives.MAX_BYTES + 1);
        }

        assertThatThrownBy(this::pack).isInstanceOf(SepiaException.class).hasMessageContaining("at huge");
    }

    private byte[] pack() throws IOException {
        var archive = new ByteArrayOutputStream();
        Archives.pack(source, _ -> true, archive);
        return archive.toByteArray();
    }

    private void unpack(byte[] archive) throws IOException {
        Archives.unpack(new ByteArrayInputStream(archive), target);
    }

    @CanIgnoreReturnValue
    private static Path write(Path directory, String name, String content) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            return Files.writeString(directory.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
