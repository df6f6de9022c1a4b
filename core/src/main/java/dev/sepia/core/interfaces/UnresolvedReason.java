package dev.sepia.core.interfaces;

import com.google.common.base.CaseFormat;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a resolution stopped, and how far it had come. */
public enum UnresolvedReason {
    CAPSULE_UNAVAILABLE(Stage.BACKERS),
    OWNER_DESTROY_QUEUED(Stage.BACKERS),
    OWNER_TERMINATING(Stage.BACKERS),
    OWNER_NOT_READY(Stage.BACKERS),
    CAPSULE_NOT_READY(Stage.BACKERS),
    CAPSULE_RETIRED(Stage.BACKERS),
    RUN_FAILED(Stage.BACKERS),
    OWNER_DESTROYED(Stage.BACKERS),
    RESOURCE_NOT_FOUND(Stage.BACKERS),
    RESOURCE_NOT_READY(Stage.BACKERS),
    INPUT_NOT_READY(Stage.INPUTS),
    OUTPUT_UNAVAILABLE(Stage.INPUTS),
    INVALID_RESOLVED_INPUTS(Stage.INPUTS),
    UNSUPPORTED_VERSION(Stage.PROFILE),
    INVALID_RESOURCE_URI(Stage.PROFILE),
    INVALID_PROFILE(Stage.PROFILE);

    /** In the order in which an Interface is resolved. */
    public enum Stage {
        BACKERS,
        INPUTS,
        PROFILE
    }

    private final Stage stage;

    UnresolvedReason(Stage stage) {
        this.stage = stage;
    }

    static Optional<Stage> stageOf(String reason) {
        return Stream.of(values())
                .filter(known -> known.wireName().equals(reason))
                .findFirst()
                .map(known -> known.stage);
    }

    /** As the condition {@code Ready} has it. */
    String wireName() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, name());
    }
}
