/** The name of the programs' database today, and in 2025. */
export const PROGRAM_DATABASES = ["programs.sqlite", "evolution_db.sqlite"];

export const PROMPT_DATABASE = "prompts.sqlite";
