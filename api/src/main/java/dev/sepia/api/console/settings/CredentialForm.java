package dev.sepia.api.console.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.credential.CredentialRecipe;
import dev.sepia.core.credential.Material;
import dev.sepia.core.credential.Purpose;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.source.GitUrl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one kind of credential.
 *
 * @param key names it in a URL
 * @param recipe absent unless it is for a provider
 * @param open whether the person names the variables
 */
public record CredentialForm(
        String key,
        String title,
        Purpose.Kind kind,
        @Nullable String recipe,
        List<Field> fields,
        boolean open) {
    public static final int OPEN_ROWS = 5;
    public static final List<CredentialForm> ALL = Stream.concat(
                    CredentialRecipe.ALL.stream()
                            .flatMap(recipe ->
                                    recipe.authModes().keySet().stream().map(mode -> of(recipe, mode))),
                    Stream.of(
                            forDownloads(
                                    Purpose.Kind.GIT_HTTPS,
                                    "Git over HTTPS",
                                    new Field("token", "Token", Input.SECRET, true),
                                    new Field("username", "User name", Input.PLAIN, false)),
                            forDownloads(
                                    Purpose.Kind.GIT_SSH,
                                    "Git over SSH",
                                    new Field("privateKey", "Private key", Input.LINES, true),
                                    new Field("knownHosts", "Lines of known_hosts", Input.LINES, false)),
                            forDownloads(
                                    Purpose.Kind.REGISTRY,
                                    "Module or provider registry",
                                    new Field("token", "Token", Input.SECRET, true))))
            .toList();

    public enum Input {
        PLAIN,
        SECRET,
        LINES,
        FILE
    }

    public record Field(String name, String label, Input input, boolean required) {}

    static CredentialForm named(String key) {
        return ALL.stream()
                .filter(form -> form.key.equals(key))
                .findFirst()
                .orElseThrow(() -> ErrorCode.NOT_FOUND.exception("There is no such kind of credential."));
    }

    /** The forms with which a stored credential's values can be replaced. */
    public static List<CredentialForm> fitting(Purpose purpose) {
        return ALL.stream()
                .filter(form -> form.kind == purpose.kind() && Objects.equals(form.recipe, purpose.recipe()))
                .toList();
    }

    /** {@code reach} is a provider's address, a URL prefix or a host. */
    Purpose purpose(String reach) {
        return switch (kind) {
            case PROVIDER -> Purpose.ofProvider(reach.isBlank() ? null : reach, recipe);
            case GIT_HTTPS, GIT_SSH -> Purpose.ofGit(GitUrl.parse(reach));
            case REGISTRY -> Purpose.ofRegistry(reach);
        };
    }

    Material material(Function<String, @Nullable String> request) {
        Function<String, String> typed = name -> requireNonNullElse(request.apply(name), "");
        var values = new HashMap<String, String>();
        var files = new ArrayList<Material.File>();
        for (Field field : fields) {
            String text = typed.apply(field.name());
            if (!text.isBlank() && field.input() == Input.FILE) {
                files.add(new Material.File(field.name().toLowerCase(Locale.ROOT), text, field.name()));
            } else if (!text.isBlank()) {
                values.put(field.name(), text);
            }
        }
        for (int row = 0; open && row < OPEN_ROWS; row++) {
            String name = typed.apply("variable" + row);
            String value = typed.apply("value" + row);
            if (!(name + value).isBlank() && values.put(name, value) != null) {
                throw ErrorCode.INVALID_ARGUMENT.exception("Each variable needs a name of its own.");
            }
        }
        return new Material(values, files, Set.of());
    }

    private static CredentialForm of(CredentialRecipe recipe, String mode) {
        CredentialRecipe.AuthMode way = requireNonNull(recipe.authModes().get(mode));
        List<Field> fields = Stream.concat(
                        way.files().entrySet().stream().map(file -> field(file, Input.FILE)),
                        way.env().entrySet().stream()
                                .map(variable -> field(
                                        variable,
                                        variable.getValue().from() == CredentialRecipe.From.SECRET
                                                ? Input.SECRET
                                                : Input.PLAIN)))
                .toList();
        boolean open = way.env().values().stream()
                .anyMatch(ingredient -> ingredient.from() == CredentialRecipe.From.USER_DEFINED);
        String title = open
                ? recipe.displayName()
                : recipe.displayName() + ": "
                        + mode.replace('_', ' ').replace("api", "API").replace("json", "as JSON");
        return new CredentialForm(
                recipe.id() + "-" + mode, title, Purpose.Kind.PROVIDER, recipe.id(), open ? List.of() : fields, open);
    }

    private static Field field(Map.Entry<String, CredentialRecipe.Ingredient> named, Input input) {
        return new Field(named.getKey(), named.getKey(), input, named.getValue().required());
    }

    private static CredentialForm forDownloads(Purpose.Kind kind, String title, Field... fields) {
        return new CredentialForm(kind.wireName(), title, kind, null, List.of(fields), false);
    }
}
