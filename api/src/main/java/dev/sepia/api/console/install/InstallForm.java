package dev.sepia.api.console.install;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.api.console.Seat;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.capsule.Origin;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.change.Installs;
import dev.sepia.core.inspection.Choices;
import dev.sepia.core.inspection.Inspection;
import dev.sepia.core.installconfig.SettingsPatch;
import dev.sepia.core.source.GitUrl;
import dev.sepia.core.source.PastedSource;
import dev.sepia.core.storage.Names;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the install form into what REST takes as a body. */
record InstallForm(Seat seat, GitUrl url, Inspection inspection) {
    Installs.Request request(@Nullable RunnerProfile runnerProfile) {
        String name = Names.slug("The name", requireNonNullElse(seat.field("name"), ""), 64);
        var choices = new Choices(
                seat.field("endpointOutput"),
                requireNonNullElse(seat.field("delivery"), Delivery.NONE),
                seat.field("launcherOutput"),
                seat.field("issuerVariable"),
                seat.field("ownershipProofVariable"));
        var settings = new SettingsPatch(
                choices.blueprints(name),
                null,
                runnerProfile,
                seat.field("startEmpty") != null,
                null,
                choices.variableMapping(),
                null,
                null,
                seat.field("ignoreManifest") != null);
        Origin origin = inspection.origin();
        return new Installs.Request(
                new PastedSource(url, origin.ref(), origin.path(), origin.pathChosen()),
                name,
                requireNonNullElse(seat.field("environment"), "production"),
                settings,
                VariableField.read(inspection.report(), seat.request()),
                List.of());
    }

    /** The repository's name, as far as a Capsule's may be the same. */
    String suggestedName() {
        return url.segments().isEmpty()
                ? ""
                : url.segments()
                        .getLast()
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("\\.git$", "")
                        .replaceAll("[^a-z0-9._-]+", "-");
    }
}
