package dev.sepia.core.account;

import dev.sepia.core.error.ErrorCode;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The OpenID Connect provider at which people sign in. With one, there are no passwords.
 *
 * @param domains whose verified addresses may sign in without an invitation, and so without a Workspace
 */
@ConfigurationProperties("sepia.oidc")
public record ProviderSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue List<String> domains) {
    public ProviderSettings {
        issuer = issuer.strip();
        clientId = clientId.strip();
        clientSecret = clientSecret.strip();
        domains = domains.stream()
                .map(domain -> domain.strip().toLowerCase(Locale.ROOT))
                .toList();
        if (!(issuer + clientId + clientSecret).isEmpty() && (!issuer.startsWith("https://") || clientId.isEmpty())) {
            throw new IllegalArgumentException(
                    "Set SEPIA_OIDC_ISSUER to the provider's https URL, and SEPIA_OIDC_CLIENT_ID to Sepia's id there.");
        }
    }

    public boolean isConfigured() {
        return !issuer.isEmpty();
    }

    public URI discoveryUrl() {
        return URI.create(issuer.replaceFirst("/+$", "") + "/.well-known/openid-configuration");
    }

    /** Refuses a provider whose discovery document states another issuer. */
    public void requireIssuer(@Nullable Object stated) {
        if (!issuer.equals(stated)) {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "The provider calls itself " + stated + ". SEPIA_OIDC_ISSUER must be exactly that.");
        }
    }

    void requirePasswords() {
        if (isConfigured()) {
            throw ErrorCode.FORBIDDEN.exception("This installation has no passwords. Sign in at " + issuer + ".");
        }
    }

    @Override
    public String toString() {
        return "ProviderSettings[" + issuer + "]";
    }
}
