package dev.sepia.core.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.crypto.tink.subtle.Random;
import java.util.HexFormat;

/** Bearer secrets: 256 random bits behind a prefix that names their kind. The ledger keeps only their hashes. */
public final class Secrets {
    private Secrets() {}

    public static String next(String prefix) {
        return prefix + HexFormat.of().formatHex(Random.randBytes(32));
    }

    public static String hash(String secret) {
        return Hashing.sha256().hashString(secret, UTF_8).toString();
    }
}
