package dev.sepia.core.sealing;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.stream.IntStream;

/** The file of Tink keys that seals the ledger's secrets. Every change keeps the older keys, so nothing becomes unreadable. */
public final class Keysets {
    static {
        try {
            AeadConfig.register();
        } catch (GeneralSecurityException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Keysets() {}

    /** Refuses to replace a file: what it sealed would be lost. */
    public static void create(Path file) {
        if (Files.exists(file)) {
            throw ErrorCode.ALREADY_EXISTS.exception(file + " exists already. Rotate it to get a new key.");
        }
        write(file, KeysetHandle.newBuilder().addEntry(newKey().makePrimary()));
    }

    /** Adds a key that opens but does not seal yet. Every process must have it before any process seals with it. */
    public static void addKey(Path file) {
        write(file, KeysetHandle.newBuilder(read(file)).addEntry(newKey()));
    }

    /** Makes the newest key the one that seals. */
    public static void promoteNewestKey(Path file) {
        KeysetHandle.Builder keys = KeysetHandle.newBuilder(read(file));
        keys.getAt(keys.size() - 1).makePrimary();
        write(file, keys);
    }

    /** Drops the keys that are older than the one that seals. Reseal first: what they sealed can no longer be opened. */
    public static void dropOlderKeys(Path file) {
        KeysetHandle current = read(file);
        KeysetHandle.Builder keys = KeysetHandle.newBuilder(current);
        for (int index = 0; !current.getAt(index).isPrimary(); index++) {
            keys.deleteAt(0);
        }
        write(file, keys);
    }

    /** Refuses a keyset whose rotation is half done, so that the new key is not taken for an old one. */
    public static void requirePromoted(Path file) {
        KeysetHandle keys = read(file);
        if (!keys.getAt(keys.size() - 1).isPrimary()) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "The newest key of " + file + " is not promoted yet. Run `sepia keyset promote` first.");
        }
    }

    public static void requireValid(Path file) {
        var _ = open(file);
    }

    /** A keyset as a process uses it. It seals with one key, and opens with all. */
    record Keys(Aead aead, int sealingId, List<Integer> olderIds) {}

    static Keys open(Path file) {
        KeysetHandle keys = read(file);
        List<Integer> older = IntStream.range(0, keys.size())
                .mapToObj(keys::getAt)
                .takeWhile(key -> !key.isPrimary())
                .map(KeysetHandle.Entry::getId)
                .toList();
        try {
            return new Keys(
                    keys.getPrimitive(RegistryConfiguration.get(), Aead.class),
                    keys.getPrimary().getId(),
                    older);
        } catch (GeneralSecurityException failure) {
            throw notAKeyset(file);
        }
    }

    private static KeysetHandle.Builder.Entry newKey() {
        return KeysetHandle.generateEntryFromParameters(PredefinedAeadParameters.AES256_GCM)
                .withRandomId();
    }

    private static KeysetHandle read(Path file) {
        try {
            return TinkJsonProtoKeysetFormat.parseKeyset(
                    Files.readString(file), RegistryConfiguration.get(), InsecureSecretKeyAccess.get());
        } catch (IOException failure) {
            throw ErrorCode.INVALID_ARGUMENT
                    .exception("Cannot read the keyset " + file
                            + ". Let this user read it, or make one with `sepia keyset create`.")
                    .causedBy(failure);
        } catch (GeneralSecurityException failure) {
            throw notAKeyset(file);
        }
    }

    /** Leaves the cause out, because a parser's message can quote key material. */
    private static SepiaException notAKeyset(Path file) {
        return ErrorCode.INVALID_ARGUMENT.exception(file + " is not a keyset made by `sepia keyset create`.");
    }

    private static void write(Path file, KeysetHandle.Builder keys) {
        try {
            String text = TinkJsonProtoKeysetFormat.serializeKeyset(
                    keys.build(), RegistryConfiguration.get(), InsecureSecretKeyAccess.get());
            // A temporary file is readable by its owner alone.
            Path next = Files.createTempFile(file.toAbsolutePath().getParent(), "keyset", ".tmp");
            Files.writeString(next, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException | GeneralSecurityException failure) {
            throw ErrorCode.INVALID_ARGUMENT
                    .exception("Cannot write the keyset " + file + ". Check that its folder exists and is writable.")
                    .causedBy(failure);
        }
    }
}
