package dev.sepia.api.console.run;

import dev.sepia.api.console.Words;
import dev.sepia.core.diff.PlanDiff;
import dev.sepia.core.diff.PlanDiff.AttributeChange;
import java.util.ArrayList;
import java.util.List;

/**
 * What happens to one resource or Output.
 *
 * @param omitted how many of its attributes are left out, as too many for a page
 */
public record DiffEntry(String name, String effect, String tone, List<DiffLine> lines, int omitted) {
    private static final int MOST_LINES = 1_000;

    static DiffEntry of(PlanDiff.ResourceChange change) {
        String also = (change.importing() ? "import, " : "")
                + (change.previousAddress() == null ? "" : "move from " + change.previousAddress() + ", ");
        return of(change.address(), also, change.actions(), change.attributes());
    }

    static DiffEntry of(PlanDiff.OutputChange change) {
        return of("output." + change.name(), "", change.actions(), change.attributes());
    }

    /** Drift has happened already, and "destroy" would read as what Sepia means to do. */
    public String effectAsDrift() {
        return effect.equals("destroy") ? "gone" : "changed";
    }

    private static DiffEntry of(String name, String also, List<String> actions, List<AttributeChange> attributes) {
        var lines = new ArrayList<DiffLine>();
        int shown = 0;
        while (shown < attributes.size() && lines.size() < MOST_LINES) {
            AttributeChange attribute = attributes.get(shown++);
            lines.addAll(DiffLine.of(attribute.path().isEmpty() ? "value" : attribute.path(), attribute, actions));
        }
        Standing effect = switch (String.join(",", actions)) {
            case "create" -> new Standing("create", "good");
            case "update" -> new Standing("update", "warn");
            case "delete" -> new Standing("destroy", "bad");
            case "delete,create" -> new Standing("replace", "bad");
            case "create,delete" -> new Standing("replace, the new one first", "bad");
            case "forget" -> new Standing("forget, without destroying", "bad");
            case "" -> new Standing("no other change", "idle");
            default -> new Standing(String.join(", ", actions), "idle");
        };
        return new DiffEntry(
                Words.visible(name),
                Words.visible(also) + effect.label(),
                effect.tone(),
                lines,
                attributes.size() - shown);
    }
}
