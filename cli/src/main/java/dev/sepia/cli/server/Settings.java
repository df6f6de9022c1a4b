package dev.sepia.cli.server;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.outbound.NameResolver;
import dev.sepia.core.outbound.OutboundGuard;
import dev.sepia.core.outbound.OutboundSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** The settings as a server or a worker would read them, without starting one. */
final class Settings {
    private final Map<String, String> variables;
    private final Binder binder;

    Settings(Map<String, String> variables) {
        this.variables = variables;
        var environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(name, new SystemEnvironmentPropertySource(name, Map.copyOf(variables)));
        this.binder = Binder.get(environment);
    }

    <T> T of(Class<T> type) {
        return binder.bindOrCreate(
                type.getAnnotation(ConfigurationProperties.class).value(), type);
    }

    /** An empty value counts as none. */
    Optional<String> text(String name) {
        return Optional.of(binder.bind(name, String.class).orElse("").strip()).filter(value -> !value.isEmpty());
    }

    Map<String, String> variables() {
        return variables;
    }

    Path keyset() {
        return Path.of(text("sepia.keyset-file")
                .orElseThrow(() -> ErrorCode.INVALID_ARGUMENT.exception(
                        "Set SEPIA_KEYSET_FILE to a file made by `sepia keyset create FILE`.")));
    }

    Optional<String> publicUrl() {
        return new Issuer(text("sepia.public-url").orElse("")).url();
    }

    OutboundGuard guard() {
        return new OutboundGuard(
                of(OutboundSettings.class), InstallationMode.PRODUCTION, List.of(), NameResolver.SYSTEM);
    }
}
