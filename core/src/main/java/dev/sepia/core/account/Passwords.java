package dev.sepia.core.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.sepia.core.access.Secrets;
import dev.sepia.core.error.ErrorCode;
import java.text.Normalizer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.factory.PasswordEncoderFactories;
import org.springframework.security.crypto.password.PasswordEncoder;

/** Hashes and checks passwords. The same characters match however a keyboard composed them. */
final class Passwords {
    private static final int MINIMUM_CHARACTERS = 12;
    /** All that bcrypt reads. */
    private static final int MAXIMUM_BYTES = 72;

    private static final PasswordEncoder ENCODER = PasswordEncoderFactories.createDelegatingPasswordEncoder();
    private static final Supplier<String> DECOY = Suppliers.memoize(() -> hash(Secrets.next("")));

    private Passwords() {}

    static String hash(String typed) {
        String password = normalise(typed);
        if (password.codePointCount(0, password.length()) < MINIMUM_CHARACTERS || isTooLong(password)) {
            throw ErrorCode.INVALID_ARGUMENT.exception("A password needs at least %d characters, and %d bytes at most."
                    .formatted(MINIMUM_CHARACTERS, MAXIMUM_BYTES));
        }
        return requireNonNull(ENCODER.encode(password));
    }

    /** Takes as long without a hash as with one, so that the time does not tell which accounts exist. */
    static boolean matches(String typed, @Nullable String hash) {
        String password = normalise(typed);
        return !isTooLong(password) && ENCODER.matches(password, requireNonNullElse(hash, DECOY.get())) && hash != null;
    }

    private static boolean isTooLong(String password) {
        return password.getBytes(UTF_8).length > MAXIMUM_BYTES;
    }

    private static String normalise(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFKC);
    }
}
