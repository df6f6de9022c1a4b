# A team notebook for agents. Apply starts an MCP server on this machine; destroy stops it and keeps the notes.

terraform {
  required_version = ">= 1.6"
}

variable "directory" {
  description = "Where the notes and the server's log are kept."
  type        = string

  validation {
    condition     = startswith(var.directory, "/")
    error_message = "The directory must be an absolute path."
  }
}

variable "port" {
  description = "The loopback port that the server listens on."
  type        = number
  default     = 7411

  validation {
    condition     = var.port >= 1024 && var.port <= 65535 && floor(var.port) == var.port
    error_message = "The port must be a whole number from 1024 to 65535."
  }
}

variable "issuer_url" {
  description = "The URL of the Sepia that vouches for callers' tokens."
  type        = string
}

variable "ownership_proof" {
  description = "The line that the server publishes to show Sepia which Capsule it belongs to."
  type        = string
}

resource "terraform_data" "server" {
  triggers_replace = {
    directory = var.directory
    port      = var.port
    issuer    = var.issuer_url
    proof     = var.ownership_proof
    program   = [for file in ["server.mjs", "token.mjs"] : filesha256("${path.module}/${file}")]
  }

  provisioner "local-exec" {
    interpreter = ["node", "${path.module}/service.mjs"]
    command     = "start"
    environment = {
      NOTES_DIRECTORY = var.directory
      NOTES_PORT      = var.port
      NOTES_ISSUER    = var.issuer_url
      NOTES_PROOF     = var.ownership_proof
    }
  }

  provisioner "local-exec" {
    when        = destroy
    interpreter = ["node", "${path.module}/service.mjs"]
    command     = "stop"
    environment = { NOTES_DIRECTORY = self.triggers_replace.directory, NOTES_PORT = self.triggers_replace.port }
  }
}

output "mcp_url" {
  description = "The server's Streamable HTTP endpoint."
  value       = "http://127.0.0.1:${var.port}/mcp"
  depends_on  = [terraform_data.server]
}
