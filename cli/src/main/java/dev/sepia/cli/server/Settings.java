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

/** The settings as a server or a worker would read them, without starting one. */
final class Settings {
    private final Map<String, String> variables;
    private final Binder binder;

    Settings(Map<String, String> variables) {
        this.variables = Variables.own(variables);
        var environment = new StandardEnvironment();
        Variables.replaceIn(environment, variables);
        this.binder = Binder.get(environment);
    }

    <T> T of(Class<T> type) {
        return binder.bindOrCreate(
                type.getAnnotation(ConfigurationProperties.class).value(), type);
    }

    Optional<String> text(String name) {
        return Optional.ofNullable(binder.bind(name, String.class).orElse(null));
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
