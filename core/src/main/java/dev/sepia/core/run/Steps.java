package dev.sepia.core.run;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.sepia.core.storage.StoredAsJson;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

public record Steps(@JsonValue List<Step> all) implements StoredAsJson {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Steps {
        all = List.copyOf(all);
    }

    public Optional<Step> find(StepName name) {
        return all.stream().filter(step -> step.name() == name).findFirst();
    }

    /** The first step that has not succeeded. */
    public Optional<Step> current() {
        return all.stream()
                .filter(step -> step.status() != Step.Status.SUCCEEDED)
                .findFirst();
    }

    Steps change(StepName name, UnaryOperator<Step> change) {
        return new Steps(all.stream()
                .map(step -> step.name() == name ? change.apply(step) : step)
                .toList());
    }

    Steps skipUnfinished() {
        return new Steps(all.stream()
                .map(step -> step.finishedAt() == null ? step.become(Step.Status.SKIPPED, null) : step)
                .toList());
    }
}
