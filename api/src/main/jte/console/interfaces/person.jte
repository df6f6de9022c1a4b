@import dev.sepia.core.access.Member
@param Member member
${member.name()} (${member.email() == null ? member.subject().value() : member.email()})
