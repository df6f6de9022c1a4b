package dev.sepia.cli.server;

import dev.sepia.cli.shell.Exit;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.convert.ConversionFailedException;

/** Starts Sepia's Spring applications, each in the mode that its command stands for. */
public final class Applications {
    static final String ADVICE = "docs/configuration.md lists the settings, and `sepia doctor` checks them.";

    /** The SQL states for no connection, a refused sign-in and no such database. */
    private static final Pattern UNREACHED = Pattern.compile("(08|28|3D)\\w+");

    private Applications() {}

    public static SpringApplicationBuilder of(InstallationMode mode, Class<?>... configurations) {
        return new SpringApplicationBuilder(configurations)
                // The current directory may be some other Spring project's.
                .properties("spring.config.location=optional:classpath:/", "logging.level.org.eclipse.jetty=warn")
                .main(configurations[0])
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> Variables.replaceIn(context.getEnvironment(), System.getenv()))
                .initializers(context -> context.getBeanFactory().registerSingleton("installationMode", mode));
    }

    /** {@code settings} outrank the environment. A failure to start is reported by its cause alone. */
    public static ConfigurableApplicationContext start(
            SpringApplicationBuilder application, Map<String, ?> settings, String advice) {
        try {
            return application.run(settings.entrySet().stream()
                    .map(setting -> "--" + setting.getKey() + "=" + setting.getValue())
                    .toArray(String[]::new));
        } catch (RuntimeException failure) {
            throw Exit.FAILED
                    .because("Sepia could not start: " + cause(failure) + "\n" + advice)
                    .causedBy(failure);
        }
    }

    static String cause(Throwable failure) {
        if (failure instanceof BindException unbound && unbound.getCause() instanceof ConversionFailedException wrong) {
            String variable =
                    unbound.getName().toString().replaceAll("[.-]", "_").toUpperCase(Locale.ROOT);
            return "%s cannot be '%s'.".formatted(variable, wrong.getValue());
        }
        if (failure instanceof PortInUseException taken) {
            return "Port %d is in use. Give each server its own SEPIA_PORT.".formatted(taken.getPort());
        }
        if (failure instanceof SQLException refused
                && UNREACHED.matcher(String.valueOf(refused.getSQLState())).matches()) {
            return "Cannot use PostgreSQL (%s). Check SEPIA_DATABASE_URL, _USER and _PASSWORD."
                    .formatted(refused.getMessage());
        }
        return failure instanceof SepiaException || failure instanceof SQLException || failure.getCause() == null
                ? Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                : cause(failure.getCause());
    }
}
