@import dev.sepia.api.console.Words
@param String code
!{String tone = switch (code) {
  case "succeeded", "allowed", "confirmed", "approved", "pinned", "consumed", "redeemed", "verified", "resolved", "ready" -> "good";
  case "failed", "denied", "rejected", "not_ready", "hidden" -> "bad";
  case "pending", "held", "needs_confirmation", "rate_limited", "unknown" -> "warn";
  case "running" -> "busy";
  default -> "idle";
};}
<span class="badge ${tone}">${Words.label(code)}</span>
