package dev.sepia.core.storage;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

public final class Digests {
    private Digests() {}

    public static String of(Path file) {
        try {
            return "sha256:" + MoreFiles.asByteSource(file).hash(Hashing.sha256());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
