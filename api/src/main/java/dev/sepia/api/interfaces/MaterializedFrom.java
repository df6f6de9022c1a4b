package dev.sepia.api.interfaces;

import dev.sepia.core.interfaces.DescriptorLink;
import dev.sepia.core.interfaces.Interface;
import org.jspecify.annotations.Nullable;

sealed interface MaterializedFrom {
    record FromBlueprint(String source, @Nullable String interfaceKey, String key) implements MaterializedFrom {}

    record FromDescriptor(
            String source, String formRefKey, String formSchemaDigest, String descriptorName, String descriptorVersion)
            implements MaterializedFrom {}

    static MaterializedFrom blueprint(@Nullable String interfaceKey, String key) {
        return new FromBlueprint("capsule_blueprint", interfaceKey, key);
    }

    /** Absent for an Interface that a person created. */
    static @Nullable MaterializedFrom of(Interface shown) {
        DescriptorLink form = shown.descriptor();
        if (form != null) {
            return new FromDescriptor(
                    "form_descriptor",
                    form.formRefKey(),
                    form.formSchemaDigest(),
                    shown.spec().type(),
                    shown.spec().version());
        }
        return shown.blueprint() == null
                ? null
                : blueprint(null, shown.blueprint().key());
    }
}
