package dev.sepia.cli.server;

import dev.sepia.cli.shell.Exit;
import dev.sepia.core.LedgerConfiguration;
import dev.sepia.core.account.FirstOwner;
import dev.sepia.core.change.ChangeDispatcher;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.InstallationMode;
import dev.sepia.core.sealing.Vault;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The ledger's services alone, for an operator's command that works on the database with no server running. */
@EnableAutoConfiguration
final class Ledger {
    private Ledger() {}

    /** These commands have no Temporal. A worker's reconciler would start any change that they opened. */
    @Bean
    static ChangeDispatcher noDispatcher() {
        return (_, _, _, _) -> {};
    }

    static FirstOwner.Keys bootstrap(String workspace) {
        return use(FirstOwner.class, Map.of(), owner -> owner.of(workspace));
    }

    static long reseal(Path keyset) {
        return use(Vault.class, Map.of("sepia.keyset-file", keyset), Vault::reseal);
    }

    private static <S, R> R use(Class<S> service, Map<String, ?> settings, Function<S, R> work) {
        var application = Applications.of(InstallationMode.PRODUCTION, Ledger.class, LedgerConfiguration.class)
                .web(WebApplicationType.NONE)
                .properties("logging.level.root=OFF");
        try (var context = Applications.start(application, settings, Applications.ADVICE)) {
            return explained(() -> work.apply(context.getBean(service)));
        }
    }

    static <R> R explained(Supplier<R> work) {
        try {
            return work.get();
        } catch (SepiaException refusal) {
            throw Exit.FAILED.because(refusal.getMessage()).causedBy(refusal);
        }
    }
}
