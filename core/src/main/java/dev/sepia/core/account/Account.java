package dev.sepia.core.account;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.access.PrincipalId;
import dev.sepia.core.error.ErrorCode;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.Id;

/**
 * How a Principal signs in.
 *
 * @param emailVerified whether the provider or an operator stands behind the address; Sepia sends no mail
 */
public record Account(
        @Id PrincipalId principalId,
        String email,
        boolean emailVerified,
        @Nullable String passwordHash,
        @Nullable String providerIssuer,
        @Nullable String providerSubject) {
    private static final Pattern EMAIL = Pattern.compile("(?=.{3,254}$)[^@\\p{C}\\p{Z}]+@[^@\\p{C}\\p{Z}]+");

    /** One spelling for each address. */
    static String parseEmail(@Nullable String typed) {
        String email = requireNonNullElse(typed, "").strip().toLowerCase(Locale.ROOT);
        if (!EMAIL.matcher(email).matches()) {
            throw ErrorCode.INVALID_ARGUMENT.exception("email must be an address such as name@example.test.");
        }
        return email;
    }

    Account withPasswordHash(String hash) {
        return new Account(principalId, email, emailVerified, hash, providerIssuer, providerSubject);
    }

    @Override
    public String toString() {
        return "Account[" + principalId + "]";
    }
}
