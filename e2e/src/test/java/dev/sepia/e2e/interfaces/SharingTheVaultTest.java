package dev.sepia.e2e.interfaces;

import static dev.sepia.e2e.interfaces.TestLedger.bean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTheVaultTest {
    /** An attempt that was given up on may still write to its Run's log while the next attempt does. */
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

    @ParameterizedTest
    @ValueSource(ints = {10, 1_500_000})
    void aReaderNeverGetsHalfOfOneValueAndHalfOfTheNext(int nextLength) {
        Vault vault = bean(Vault.class);
        SealedName name = SealedName.of("value", RunId.next());
        vault.put(name, "a".repeat(1_500_000));
        InputStream reading = vault.stream(name);

        vault.put(name, "b".repeat(nextLength));

        assertThatThrownBy(reading::readAllBytes).hasMessageContaining("was replaced while it was being read");
        assertThat(vault.get(name, String.class)).isEqualTo("b".repeat(nextLength));
    }
}
