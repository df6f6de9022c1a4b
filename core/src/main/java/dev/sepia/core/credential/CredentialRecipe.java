package dev.sepia.core.credential;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.sepia.core.json.Json;
import dev.sepia.core.json.WireEnum;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables and files with which one cloud's provider signs in, and which of them are secret. See recipes.json. */
public record CredentialRecipe(
        String id, String displayName, @Nullable String terraformSource, Map<String, AuthMode> authModes) {
    public static final List<CredentialRecipe> ALL = load();

    private static final String GENERIC = "generic";

    /** In place of a name: the user chooses the names. */
    private static final String ANY = "*";

    public enum From implements WireEnum {
        SECRET,
        VALUE,
        USER_DEFINED
    }

    public record Ingredient(From from, boolean required) {}

    /** One way to sign in. A file is listed under the variable that is set to its path. */
    public record AuthMode(Map<String, Ingredient> env, Map<String, Ingredient> files) {
        public AuthMode {
            files = requireNonNullElse(files, Map.of());
        }

        public List<String> required() {
            return names(Ingredient::required).toList();
        }

        Stream<String> names(Predicate<Ingredient> wanted) {
            return Stream.concat(env.entrySet().stream(), files.entrySet().stream())
                    .filter(entry -> !entry.getKey().equals(ANY) && wanted.test(entry.getValue()))
                    .map(Map.Entry::getKey);
        }

        private boolean fits(Material material) {
            List<String> fileVariables = material.fileVariables();
            return env.containsKey(ANY)
                    || (env.keySet().containsAll(material.values().keySet())
                            && fileVariables.size() == material.files().size()
                            && files.keySet().containsAll(fileVariables)
                            && material.contents().envNames().containsAll(required()));
        }

        private String describe() {
            String optional = listed(names(ingredient -> !ingredient.required()));
            return "needs " + listed(required().stream()) + (optional.isEmpty() ? "" : " and may have " + optional);
        }

        private String listed(Stream<String> names) {
            return names.map(name -> files.containsKey(name) ? "a file for " + name : name)
                    .collect(Collectors.joining(", "));
        }
    }

    static CredentialRecipe named(@Nullable String typed) {
        String id = typed == null ? GENERIC : typed.strip();
        return ALL.stream()
                .filter(recipe -> recipe.id.equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> Material.invalid("The recipe must be one of: "
                        + ALL.stream().map(CredentialRecipe::id).collect(Collectors.joining(", ")) + "."));
    }

    public List<String> envNames() {
        return names(_ -> true).distinct().toList();
    }

    /** Without {@code authMode}, any mode that the material fits will do. */
    Material accept(Material material, @Nullable String authMode) {
        Map<String, AuthMode> modes =
                Maps.filterKeys(authModes, name -> authMode == null || name.equalsIgnoreCase(authMode.strip()));
        if (modes.isEmpty()) {
            throw Material.invalid(
                    "The authMode of %s must be one of: %s.".formatted(id, String.join(", ", authModes.keySet())));
        }
        if (modes.values().stream().noneMatch(mode -> mode.fits(material))) {
            String ways = modes.entrySet().stream()
                    .map(mode -> mode.getKey() + " " + mode.getValue().describe() + ".")
                    .collect(Collectors.joining(" "));
            throw Material.invalid("These do not fit the recipe %s. %s For other names, use the recipe %s."
                    .formatted(id, ways, GENERIC));
        }
        // Every recipe is asked, so that AWS_REGION is no secret in a generic connection either.
        known(From.SECRET).filter(material.notSecret()::contains).findFirst().ifPresent(name -> {
            throw Material.invalid(name + " is a secret. Take it out of notSecret.");
        });
        Set<String> notSecret = Stream.concat(
                        material.notSecret().stream(), known(From.VALUE).filter(material.values()::containsKey))
                .collect(Collectors.toSet());
        return new Material(material.values(), material.files(), notSecret);
    }

    private Stream<String> names(Predicate<Ingredient> wanted) {
        return authModes.values().stream().flatMap(mode -> mode.names(wanted));
    }

    private static Stream<String> known(From from) {
        return ALL.stream().flatMap(recipe -> recipe.names(ingredient -> ingredient.from() == from));
    }

    private static List<CredentialRecipe> load() {
        return List.of(Json.MAPPER.readValue(
                CredentialRecipe.class.getResourceAsStream("recipes.json"), CredentialRecipe[].class));
    }
}
