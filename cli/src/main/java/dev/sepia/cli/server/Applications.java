package dev.sepia.cli.server;

import dev.sepia.cli.shell.Exit;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts Sepia's Spring applications, each in the mode that its command stands for. */
public final class Applications {
    private Applications() {}

    public static SpringApplicationBuilder of(InstallationMode mode, Class<?>... configurations) {
        return new SpringApplicationBuilder(configurations)
                .properties("logging.level.org.eclipse.jetty=warn")
                .main(configurations[0])
                .bannerMode(Banner.Mode.OFF)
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

    /** Runs until a signal ends the JVM, when Spring's own hook stops the application. */
    static Exit serve(SpringApplicationBuilder application) throws InterruptedException {
        var _ = start(application, Map.of(), "Its settings are listed in docs/cli.md.");
        Thread.currentThread().join();
        return Exit.OK;
    }

    private static String cause(Throwable failure) {
        return failure instanceof SepiaException || failure instanceof SQLException || failure.getCause() == null
                ? Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                : cause(failure.getCause());
    }
}
