package dev.sepia.core.apply;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.run.RunId;
import dev.sepia.core.sealing.SealedName;
import dev.sepia.core.sealing.Vault;
import dev.sepia.core.state.StateFile;
import dev.sepia.core.state.StateVersionId;
import dev.sepia.core.state.StateVersions;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What an apply leaves in the vault while it runs, in case its worker never comes back: a journal, and its latest valid state. */
@Component
public class ApplyTrail {
    private final Vault vault;
    private final StateVersions states;

    ApplyTrail(Vault vault, StateVersions states) {
        this.vault = vault;
        this.states = states;
    }

    public Optional<Recovery> recovery(RunId apply) {
        return vault.find(SealedName.of("recovery", apply), Recovery.class);
    }

    private record Secrets(Set<String> values) {}

    void keepSecrets(RunId apply, Set<String> secrets) {
        if (!secrets.isEmpty()) {
            vault.put(SealedName.of("masked", apply), new Secrets(secrets));
        }
    }

    Set<String> secrets(RunId apply) {
        return vault.find(SealedName.of("masked", apply), Secrets.class)
                .map(Secrets::values)
                .orElse(Set.of());
    }

    /** Once the state is delivered, only the recovery is of any use. */
    void end(RunId apply) {
        vault.delete(SealedName.of("masked", apply));
        vault.delete(SealedName.of("journal", apply));
    }

    void append(RunId apply, Journal journal) {
        if (!journal.entries().isEmpty()) {
            vault.append(SealedName.of("journal", apply), journal);
        }
    }

    boolean touchedAnything(RunId apply) {
        return vault.length(SealedName.of("journal", apply)) > 0;
    }

    void keepCheckpoint(RunId apply, Path state) {
        vault.putFile(SealedName.of("checkpoint", apply), state);
    }

    Optional<InputStream> checkpoint(RunId apply) {
        return vault.open(SealedName.of("checkpoint", apply));
    }

    void dropCheckpoint(RunId apply) {
        vault.delete(SealedName.of("checkpoint", apply));
    }

    /**
     * Compares the journal with the best state that Sepia has, and keeps the difference as the Run's recovery.
     *
     * @param isFinal whether that state is the one that OpenTofu saved as it ended
     */
    void assess(RunId apply, @Nullable StateVersionId current, boolean isFinal) {
        List<StateFile.Instance> recorded = checkpoint(apply)
                .or(() -> Optional.ofNullable(current).map(states::content))
                .map(content -> StateFile.read(content).instances())
                .orElse(List.of());
        SealedName journal = SealedName.of("journal", apply);
        List<Journal.Entry> entries = IntStream.range(0, vault.length(journal))
                .mapToObj(position ->
                        vault.entry(journal, position, Journal.class).orElseThrow())
                .flatMap(part -> part.entries().stream())
                .toList();
        Recovery recovery = new Journal(entries).missingFrom(recorded, isFinal);
        if (recovery.namesAnything()) {
            vault.put(SealedName.of("recovery", apply), recovery);
        } else {
            dropRecovery(apply);
        }
    }

    /** OpenTofu skips an import to an address that is in the state, and would then create the resource a second time. */
    void requireAbsent(@Nullable StateVersionId current, Set<String> addresses) {
        Set<String> recorded = current == null
                ? Set.of()
                : StateFile.read(states.content(current)).addresses();
        addresses.stream().filter(recorded::contains).sorted().findFirst().ifPresent(address -> {
            throw ErrorCode.FAILED_PRECONDITION.exception(
                    "address_in_state",
                    ("The state already has a resource at %s, so nothing can be imported there. If the apply was replacing"
                                    + " it, export the state, remove that address with `tofu state rm`, import the state and recover again.")
                            .formatted(address));
        });
    }

    void dropRecovery(RunId apply) {
        vault.delete(SealedName.of("recovery", apply));
    }
}
