package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.source.ModulePath;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The content of {@code .well-known/takosumi.json}, once it has passed the schema. */
public record Manifest(ApiVersion apiVersion, String kind, Install install) {
    public static final String FILE = ".well-known/takosumi.json";

    /** In order: each has all the fields of those before it. */
    public enum ApiVersion {
        V1,
        V2,
        V2_1,
        V2_2,
        V2_3;

        @JsonValue
        public String wireName() {
            return "takosumi.com/" + name().toLowerCase(Locale.ROOT).replace('_', '.');
        }
    }

    public record Install(
            Map<String, ModuleManifest> modules, @Nullable String defaultModule) {}

    /** The module at the path that was asked for, or else the default, or else the only one. */
    public ModulePath choose(@Nullable ModulePath asked) {
        Set<String> paths = install.modules().keySet();
        String listed = String.join(", ", paths);
        if (asked != null && !paths.contains(asked.value())) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "manifest_module_missing",
                    "%s lists no module at %s. Choose one of %s, or set ignoreManifest (--no-manifest) to install it as a plain module."
                            .formatted(FILE, asked, listed));
        }
        if (asked == null && install.defaultModule() == null && paths.size() > 1) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "manifest_default_module_missing",
                    "%s lists several modules and no defaultModule. Give one of these as the path: %s."
                            .formatted(FILE, listed));
        }
        return asked != null
                ? asked
                : new ModulePath(requireNonNullElse(
                        install.defaultModule(), paths.iterator().next()));
    }

    public ModuleManifest module(ModulePath path) {
        return requireNonNull(install.modules().get(path.value()));
    }
}
