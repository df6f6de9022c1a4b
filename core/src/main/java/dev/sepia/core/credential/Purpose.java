package dev.sepia.core.credential;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.json.WireEnum;
import dev.sepia.core.source.GitCredential;
import dev.sepia.core.source.GitUrl;
import dev.sepia.core.storage.StoredAsJson;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a connection is for. It is fixed at creation, so that values cannot be pointed at another server later.
 *
 * @param provider the OpenTofu provider that it serves, if it names one
 * @param recipe present for the kind {@code provider}
 * @param scope the Git URL prefix or the registry's origin; present for the other kinds
 */
public record Purpose(
        Kind kind,
        @Nullable String provider,
        @Nullable String recipe,
        @Nullable GitUrl scope) implements StoredAsJson {
    private static final Pattern PROVIDER =
            Pattern.compile("[a-z0-9][a-z0-9.:_-]{0,127}(/[a-z0-9][a-z0-9_-]{0,63}){0,2}");

    public enum Kind implements WireEnum {
        PROVIDER,
        GIT_HTTPS,
        GIT_SSH,
        REGISTRY
    }

    public static Purpose ofProvider(@Nullable String provider, @Nullable String recipeId) {
        CredentialRecipe recipe = CredentialRecipe.named(recipeId);
        return new Purpose(
                Kind.PROVIDER, provider == null ? recipe.terraformSource() : address(provider), recipe.id(), null);
    }

    public static Purpose ofGit(GitUrl prefix) {
        return new Purpose(prefix.scheme() == GitUrl.Scheme.SSH ? Kind.GIT_SSH : Kind.GIT_HTTPS, null, null, prefix);
    }

    public static Purpose ofRegistry(String host) {
        Matcher origin = Pattern.compile("(?i)(?:https://)?(\\w[\\w.-]*(?::\\d{1,5})?)/?")
                .matcher(host.strip());
        if (!origin.matches()) {
            throw Material.invalid("A registry is named by its host, such as registry.example.com, without a path.");
        }
        return new Purpose(Kind.REGISTRY, null, null, GitUrl.parse("https://" + origin.group(1)));
    }

    /** As OpenTofu names a registry: with the port, unless that is 443. */
    public String host() {
        return requireNonNull(scope).value().substring("https://".length());
    }

    /** Refuses values that cannot serve this purpose. Returns them with those marked that its recipe knows to be no secret. */
    Material accept(Material material, @Nullable String authMode) {
        switch (kind) {
            case PROVIDER -> {
                material.requireUsableAsEnvironment();
                return CredentialRecipe.named(recipe).accept(material, authMode);
            }
            case GIT_HTTPS, GIT_SSH -> {
                var _ = git(material);
            }
            case REGISTRY -> {
                var _ = registryToken(material);
            }
        }
        return material;
    }

    GitCredential git(Material material) {
        GitUrl prefix = requireNonNull(scope);
        if (kind == Kind.GIT_SSH) {
            material.requireOnly("privateKey", "knownHosts");
            return new GitCredential.Ssh(
                    prefix, material.value("privateKey"), material.values().getOrDefault("knownHosts", ""));
        }
        material.requireOnly("token", "username");
        return new GitCredential.Https(
                prefix, material.values().getOrDefault("username", "x-access-token"), material.value("token"));
    }

    String registryToken(Material material) {
        material.requireOnly("token");
        String token = material.value("token");
        if (!token.matches("\\p{Graph}+")) {
            throw Material.invalid("The token must be one word of printable ASCII.");
        }
        return token;
    }

    /** Whether a Run would have no way to choose between the two. */
    boolean competesWith(Purpose other) {
        return kind == other.kind
                && scope != null
                && other.scope != null
                && scope.isUnder(other.scope)
                && other.scope.isUnder(scope);
    }

    /** {@code aws}, {@code hashicorp/aws} and the address with its registry are one provider. */
    boolean serves(String wanted) {
        String typed = "/" + address(wanted);
        return provider == null || typed.endsWith("/" + provider) || ("/" + provider).endsWith(typed);
    }

    private static String address(String typed) {
        String address = typed.strip().toLowerCase(Locale.ROOT);
        if (!PROVIDER.matcher(address).matches()) {
            throw Material.invalid("provider must be a name or a source address, such as aws or hashicorp/aws.");
        }
        return address;
    }
}
