package dev.sepia.core.sealing;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.nio.file.Path;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Notices the wrong keyset, as after a restore, before anything is sealed with it. */
public final class KeysetFit {
    private KeysetFit() {}

    public static void require(JdbcClient jdbc, Path keyset) {
        var chunks = new SealedChunks(jdbc, new SealingSettings(keyset.toString()));
        try {
            var _ = chunks.lockNext("", 0);
        } catch (SepiaException unopened) {
            throw ErrorCode.FAILED_PRECONDITION
                    .exception(keyset
                            + " does not open this database. Set SEPIA_KEYSET_FILE to the keyset that sealed it.")
                    .causedBy(unopened);
        }
    }
}
