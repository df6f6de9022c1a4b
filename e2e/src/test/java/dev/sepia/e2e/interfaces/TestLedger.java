package dev.sepia.e2e.interfaces;

import com.google.common.base.Suppliers;
import dev.sepia.cli.dev.LocalPostgres;
import dev.sepia.cli.server.Applications;
import dev.sepia.core.LedgerConfiguration;
import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.Keysets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.util.FileSystemUtils;

/** The ledger's services on a real PostgreSQL, with no Temporal and no OpenTofu. The tests of this package share one. */
@EnableAutoConfiguration
public final class TestLedger {
    private static final Supplier<ConfigurableApplicationContext> SHARED = Suppliers.memoize(TestLedger::startShared);

    private TestLedger() {}

    @Bean
    static ChangeDispatcher noWorkflows() {
        return (_, _, _, _) -> {};
    }

    static <T> T bean(Class<T> type) {
        return SHARED.get().getBean(type);
    }

    /** A ledger of the caller's own, which it closes. */
    public static ConfigurableApplicationContext start(LocalPostgres postgres, Path keyset) {
        return Applications.start(
                Applications.of(InstallationMode.DEVELOPMENT, TestLedger.class, LedgerConfiguration.class)
                        .web(WebApplicationType.NONE),
                Map.of(
                        "logging.level.root",
                        "warn",
                        "sepia.database.url",
                        postgres.jdbcUrl(),
                        "sepia.database.user",
                        postgres.user(),
                        "sepia.database.password",
                        postgres.password(),
                        // Required, so that the outbound guard can refuse it. Nothing here dials it.
                        "sepia.temporal.address",
                        "127.0.0.1:7233",
                        "sepia.keyset-file",
                        keyset),
                "");
    }

    private static ConfigurableApplicationContext startShared() {
        try {
            Path directory = Files.createTempDirectory("sepia-ledger");
            LocalPostgres postgres = LocalPostgres.start(directory.resolve("postgres"));
            SpringApplication.getShutdownHandlers().add(() -> {
                postgres.close();
                FileSystemUtils.deleteRecursively(directory.toFile());
            });
            Keysets.create(directory.resolve("keyset"));
            return start(postgres, directory.resolve("keyset"));
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
