package dev.sepia.api.console.run;

import static java.util.Objects.requireNonNullElseGet;

import dev.sepia.api.console.MemberNames;
import dev.sepia.core.accesschange.AccessChange;
import dev.sepia.core.binding.Subject;

/** Words for what a plan does to one Interface. */
public final class AccessEffect {
    private AccessEffect() {}

    public static Standing of(AccessChange.Action action) {
        return switch (action) {
            case ADD -> new Standing("add", "good");
            case RESUME -> new Standing("becomes usable", "good");
            case MOVE -> new Standing("move", "warn");
            case CHANGE -> new Standing("change", "warn");
            case SUSPEND -> new Standing("stops working", "bad");
            case RETIRE -> new Standing("retire", "bad");
            case KEEP -> new Standing("stays", "idle");
            case CONSUME -> new Standing("used by this app", "warn");
            case FAIL -> new Standing("will fail", "bad");
        };
    }

    public static String who(AccessChange.Holder holder, MemberNames names) {
        return holder.subjectRef().kind() == Subject.Kind.CAPSULE && holder.name() != null
                ? "The app " + holder.name() + ", for whoever signs in,"
                : requireNonNullElseGet(holder.name(), () -> names.of(holder.subjectRef()));
    }
}
