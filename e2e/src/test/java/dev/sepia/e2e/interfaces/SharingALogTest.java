package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An attempt that was given up on may still write to its Run's log while the next attempt does. */
class SharingALogTest {
    @Test
    void noWriterReplacesAnothersEntry() {
        Vault vault = bean(Vault.class);
        SealedName log = SealedName.of("log", RunId.next());
        List<Integer> entries = IntStream.range(0, 100).boxed().toList();

        try (var writers = Executors.newFixedThreadPool(4)) {
            entries.forEach(entry -> writers.execute(() -> vault.append(log, entry)));
        }

        assertThat(IntStream.range(0, vault.length(log))
                        .mapToObj(position ->
                                vault.entry(log, position, Integer.class).orElseThrow()))
                .containsExactlyInAnyOrderElementsOf(entries);
    }
}
