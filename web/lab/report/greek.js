const NAMES = `α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta ι iota κ kappa
  λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ phi χ chi ψ psi ω omega
  Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega`;

/** The letters by their names, which are also LaTeX's. */
export const GREEK = new Map(
  Array.from(NAMES.matchAll(/(\S) (\w+)/g), ([, letter, name]) => [name, letter]),
);
