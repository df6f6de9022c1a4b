@import dev.sepia.api.console.Frame
@import dev.sepia.core.access.Action
@param Frame frame
@if(frame.may(Action.OWN))
  <button>Save the policy</button>
@else
  <p class="quiet">Only an owner can change this policy.</p>
@endif
